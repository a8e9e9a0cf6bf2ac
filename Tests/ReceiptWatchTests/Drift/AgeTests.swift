import ReceiptWire
import Testing

struct AgeTests {
    private func inSandbox(_ payloads: [JSON]) -> [JSON] { payloads.map { $0.setting("environment", to: "Sandbox") } }

    @Test func theSandboxDoesNotKeepADeadPlayExportAlive() throws {
        let records =
            Traffic.playNotifications(daysAgo: 9...20) + inSandbox(Traffic.transactions(daysAgo: 1...20, perDay: 1))
        let run = try Workspace(dump: records.map(\.compact)).morningReport()
        #expect(run.status == 2)
        #expect(run.errors.contains("the newest believable record of production is of 2026-11-11"))
    }

    @Test func anOldAppleRecordDoesNotKillALivePlayExport() throws {
        let records = Traffic.playNotifications(daysAgo: 1...20) + [Traffic.transaction(daysAgo: 15)]
        #expect(try Workspace(dump: records.map(\.compact)).morningReport().status == 0)
    }

    @Test(arguments: ["drift h.db", "fixtures dump --against h.db"])
    func aForgeryKeepsNoExportAlive(command: String) throws {
        let old = try Traffic.transactions(daysAgo: 11...20, perDay: 2).map(Traffic.signed)
        let workspace = try Workspace(dump: old + [Traffic.forged(Traffic.transaction(daysAgo: 1))])
        let run = try workspace.run("receiptwatch scan dump --history h.db; receiptwatch \(command)")
        #expect(run.status == 2)
        #expect(run.errors.split(separator: "\n").count { $0.contains("is the export running?") } == 1)
    }

    @Test(arguments: [(1, 2), (5, 0)]) func aStrayUnsignedRecordKeepsNoSignedExportAlive(count: Int, status: Int32)
        throws
    {
        let old = try Traffic.transactions(daysAgo: 11...20, perDay: 2).map(Traffic.signed)
        let unsigned = Traffic.transactions(daysAgo: 1...1, perDay: count).map(\.compact)
        #expect(try Workspace(dump: old + unsigned).morningReport().status == status)
    }

    @Test(arguments: [(1, 0), (10, 2)]) func theSandboxStandsInOnlyWhereThereIsNoProduction(count: Int, status: Int32)
        throws
    {
        let forged = try Traffic.transactions(daysAgo: 11...11, perDay: count).map(Traffic.forged)
        let sandbox = inSandbox(Traffic.transactions(daysAgo: 1...10, perDay: 3)).map(\.compact)
        #expect(try Workspace(dump: forged + sandbox).morningReport().status == status)
    }

    @Test func anotherAppKeepsNoExportAlive() throws {
        let other = Traffic.transaction(daysAgo: 1).setting("bundleId", to: "com.other.app")
        let records = Traffic.transactions(daysAgo: 11...20, perDay: 2) + [other]
        let run = try Workspace(dump: records.map(\.compact)).morningReport(scanFlags: "--app com.example.app")
        #expect(run.status == 2)
    }
}
