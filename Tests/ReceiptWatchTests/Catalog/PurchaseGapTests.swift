import ReceiptMint
import ReceiptWire
import Testing

struct PurchaseGapTests {
    private func check(_ records: [String], server: String = "pro.monthly\n", flags: String = "") throws
        -> Workspace.Run
    {
        let store = Workspace.project.appending(path: "samples/catalog/Notes.storekit").path
        return try Workspace(dump: records, with: ["server.csv": server])
            .run("receiptwatch catalog check --store '\(store)' --server server.csv --seen dump --format json \(flags)")
    }

    private let playPurchase: JSON = [
        "orderId": "GPA.3300-0000-0000-00001", "packageName": Account.usualBundleID, "productId": "weekly",
        "purchaseTime": Shared.now.milliseconds, "purchaseState": 0, "purchaseToken": "t",
    ]

    @Test func aServerThatNamesNoStoreMustKnowWhatWasBoughtOnPlay() throws {
        #expect(try check([playPurchase.compact]).failingKinds.contains("bought-but-unknown"))
    }

    @Test func aServersFileForAppleAloneSaysNothingOfPlay() throws {
        let run = try check([playPurchase.compact], server: "id,store\npro.monthly,apple\n")
        #expect(try !run.failingKinds.contains("bought-but-unknown"))
        #expect(run.output.contains("neither catalog speaks of it"))
    }

    @Test func theSandboxDoesNotMakeUpForForgedProduction() throws {
        let transaction = DatedRecords.transaction(daysAgo: 1)
        let sandbox = try DatedRecords.signed(transaction.setting("environment", to: "Sandbox"))
        let run = try check([DatedRecords.forged(transaction), sandbox, sandbox])
        #expect(run.status == 2)
        #expect(run.errors.contains("not validly signed"))
    }

    @Test func forgeriesOfLongAgoFailNoCheck() throws {
        let forged = try DatedRecords.transactions(daysAgo: 200...200, perDay: 3).map(DatedRecords.forged)
        #expect(try check(forged + [DatedRecords.signed(DatedRecords.transaction(daysAgo: 1))]).status != 2)
    }

    @Test func theSandboxDoesNotMakeUpForAnotherAppsProduction() throws {
        let transaction = DatedRecords.transaction(daysAgo: 1)
        let records = [
            transaction.setting("bundleId", to: "com.other.app"), transaction.setting("environment", to: "Sandbox"),
        ]
        let run = try check(records.map(\.compact), flags: "--app \(Account.usualBundleID)")
        #expect(run.status == 2)
        #expect(run.errors.contains("no production record is of an app that --app names"))
    }
}
