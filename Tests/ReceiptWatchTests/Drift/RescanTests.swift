import ReceiptWire
import Testing

/// A file that is scanned again under other flags counts once.
struct RescanTests {
    private let workspace: Workspace

    init() throws { workspace = try Workspace(dump: []) }

    /// Each day has three records that were signed that day and one that was signed long before.
    private func export(daysAgo: ClosedRange<Int>) throws {
        let rows = daysAgo.flatMap { day in
            [day, day, day, day + 20].enumerated().map { number, signed -> JSON in
                [
                    "at": Shared.now.adding(days: -day), "updated": Shared.now.adding(days: -day - 100),
                    "receipt": DatedRecords.transaction(daysAgo: signed, number: number),
                ]
            }
        }
        try workspace.write("dump", rows.map(\.compact).asLines)
    }

    private func recordsStored(afterScanningWith flags: String) throws -> Int? {
        try workspace.morningReport(scanFlags: flags).json["records"]?["total"]?.integer
    }

    @Test func anyChangeOfDatesKeepsTheCount() throws {
        try export(daysAgo: 1...5)
        for flags in ["", "--time-column at", "--time-column updated", "", "--time-column at --part renamed"] {
            #expect(try recordsStored(afterScanningWith: flags) == 20, "\(flags)")
        }
    }

    @Test func aCorrectedDayKeepsTheCount() throws {
        try workspace.write("dump", DatedRecords.transaction(daysAgo: 1).removing("signedDate").compact)
        #expect(try recordsStored(afterScanningWith: "--day 2026-11-01") == 1)
        #expect(try recordsStored(afterScanningWith: "--day 2026-11-19") == 1)
    }

    @Test(arguments: ["", "--time-column updated"]) func aRollingExportKeepsItsOlderDays(earlierFlags: String) throws {
        try export(daysAgo: 4...8)
        #expect(try recordsStored(afterScanningWith: earlierFlags) == 20)
        try export(daysAgo: 2...6)
        #expect(try recordsStored(afterScanningWith: earlierFlags) == 28)
        #expect(try recordsStored(afterScanningWith: "--time-column at") == 28)
    }

    @Test func theFlagMayComeWithTheNextNightsExport() throws {
        try export(daysAgo: 2...6)
        #expect(try recordsStored(afterScanningWith: "") == 20)
        try export(daysAgo: 1...5)
        let run = try workspace.run("receiptwatch scan dump --history h.db --time-column at")
        #expect(run.output.contains("removed 4 days (2026-10-26 to 2026-10-29)"))
        #expect(try recordsStored(afterScanningWith: "--time-column at") == 24)
    }

    @Test func theFlagMayComeAfterTheFileHasGrown() throws {
        // The newer rows were signed on the day on which older ones were.
        let rows = [(4, 4), (3, 4), (2, 4), (1, 1)].map { arrived, signed -> JSON in
            [
                "at": Shared.now.adding(days: -arrived),
                "receipt": DatedRecords.transaction(daysAgo: signed + 1, number: arrived),
            ]
        }
        try workspace.write("dump", rows.prefix(2).map(\.compact).asLines)
        #expect(try recordsStored(afterScanningWith: "") == 2)
        try workspace.write("dump", rows.map(\.compact).asLines)
        #expect(try recordsStored(afterScanningWith: "--time-column at") == 4)
    }

    @Test func aRowThatLosesItsDayHidesNoRescan() throws {
        let receipts = DatedRecords.transactions(daysAgo: 3...4, perDay: 1) + [["status": 21007] as JSON]
        try workspace.write("dump", receipts.map { (["at": Shared.now, "receipt": $0] as JSON).compact }.asLines)
        #expect(try recordsStored(afterScanningWith: "--time-column at") == 3)
        #expect(try recordsStored(afterScanningWith: "") == 2)
    }

    @Test func equalRowsInTheFoldersOfTwoDaysBothCount() throws {
        let record = DatedRecords.transaction(daysAgo: 3).compact
        for day in [18, 19] { try workspace.write("dt=2026-11-\(day)/rows", record) }
        let run = try workspace.run(
            """
            for folder in dt=*; do receiptwatch scan $folder --history h.db --part export >/dev/null; done
            receiptwatch drift h.db --format json
            """)
        #expect(try run.json["records"]?["total"]?.integer == 2)
    }
}
