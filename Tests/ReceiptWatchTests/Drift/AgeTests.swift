import ReceiptWire
import Testing

struct AgeTests {
    private func inSandbox(_ payloads: [JSON]) -> [JSON] { payloads.map { $0.setting("environment", to: "Sandbox") } }

    @Test func theSandboxDoesNotKeepADeadPlayExportAlive() throws {
        let records =
            DatedRecords.playNotifications(daysAgo: 9...20)
            + inSandbox(DatedRecords.transactions(daysAgo: 1...20, perDay: 1))
        let run = try Workspace(dump: records.map(\.compact)).morningReport()
        #expect(run.status == 2)
        #expect(run.errors.contains("the newest believable record of production is of 2026-11-11"))
    }

    @Test func anOldAppleRecordDoesNotKillALivePlayExport() throws {
        let records = DatedRecords.playNotifications(daysAgo: 1...20) + [DatedRecords.transaction(daysAgo: 15)]
        #expect(try Workspace(dump: records.map(\.compact)).morningReport().status == 0)
    }

    @Test(arguments: ["drift h.db", "fixtures dump --against h.db"])
    func aForgeryKeepsNoExportAlive(command: String) throws {
        let old = try DatedRecords.transactions(daysAgo: 11...20, perDay: 2).map(DatedRecords.signed)
        let workspace = try Workspace(dump: old + [DatedRecords.forged(DatedRecords.transaction(daysAgo: 1))])
        let run = try workspace.run("receiptwatch scan dump --history h.db; receiptwatch \(command)")
        #expect(run.status == 2)
        #expect(run.errors.split(separator: "\n").count { $0.contains("is the export running?") } == 1)
    }

    /// With enough records the export is alive, and the days between are a gap.
    @Test(arguments: [(1, 2), (5, 1)]) func aStrayUnsignedRecordKeepsNoSignedExportAlive(count: Int, status: Int32)
        throws
    {
        let old = try DatedRecords.transactions(daysAgo: 11...20, perDay: 2).map(DatedRecords.signed)
        let unsigned = DatedRecords.transactions(daysAgo: 1...1, perDay: count).map(\.compact)
        #expect(try Workspace(dump: old + unsigned).morningReport().status == status)
    }

    @Test(arguments: [(1, 0), (10, 2)]) func theSandboxStandsInOnlyWhereThereIsNoProduction(count: Int, status: Int32)
        throws
    {
        let forged = try DatedRecords.transactions(daysAgo: 11...11, perDay: count).map(DatedRecords.forged)
        let sandbox = inSandbox(DatedRecords.transactions(daysAgo: 1...10, perDay: 3)).map(\.compact)
        #expect(try Workspace(dump: forged + sandbox).morningReport().status == status)
    }

    @Test func anotherAppKeepsNoExportAlive() throws {
        let other = DatedRecords.transaction(daysAgo: 1).setting("bundleId", to: "com.other.app")
        let records = DatedRecords.transactions(daysAgo: 11...20, perDay: 2) + [other]
        let run = try Workspace(dump: records.map(\.compact)).morningReport(scanFlags: "--app com.example.app")
        #expect(run.status == 2)
    }
}
