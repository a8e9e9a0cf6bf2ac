import ReceiptMint
import ReceiptWire
import Testing

struct HistoryTests {
    private let workspace: Workspace

    /// `NAME` has `perDay` records on each of the given days, counted from 2026-11-20.
    private func write(_ name: String, days: Range<Int>, perDay: Int = 2) throws {
        let records = days.flatMap { day in
            (0..<perDay).map {
                Customer(seed: StableHash.of(name, "\($0)"), at: Shared.now.adding(days: day)).transaction.compact
            }
        }
        try workspace.write(name, records.asLines)
    }

    private func total() throws -> Int? {
        try workspace.run("receiptwatch drift --format json").json["records"]?["total"]?.integer
    }

    init() throws {
        workspace = try Workspace(["receiptwatch.yml": "history: h.db\nnow: 2026-11-23\n"])
        try write("a", days: 0..<3)
    }

    @Test func theSameRowsAreStoredOnceUnderAnyName() throws {
        let run = try workspace.run(
            "receiptwatch scan a; cp h.db old; sort -r a | gzip > b; receiptwatch scan a b; cmp old h.db")
        #expect(run.status == 0)
        #expect(run.output.contains("added 3 days (2026-11-20 to 2026-11-22)"))
        #expect(run.output.contains("skipped 3 days"))
    }

    @Test func aPartReplacesItsDaysButNotWithFewer() throws {
        try write("more", days: 2..<4, perDay: 3)
        try write("fewer", days: 0..<1, perDay: 1)
        let run = try workspace.run("for file in a more fewer; do receiptwatch scan $file --part export; done")
        #expect(run.output.contains("replaced 1 day (2026-11-22)"))
        #expect(run.output.contains("kept 1 day (2026-11-20)"))
        #expect(try total() == 10)
        try workspace.run("receiptwatch scan fewer --part export --allow-fewer")
        #expect(try total() == 9)
    }

    @Test func aBackfillFallsIntoPlaceAndOldDaysArePruned() throws {
        try write("old", days: -5..<0)
        let run = try workspace.run(
            "receiptwatch scan a; receiptwatch scan old; receiptwatch history prune --keep-days 6; receiptwatch history list"
        )
        #expect(run.output.contains("Removed 3 days before 2026-11-18, with 6 records."))
        #expect(try total() == 10)
    }

    @Test func aFileTakesThePlaceOfAStoredDayOnlyIfItHasAsManyRecords() throws {
        try write("late", days: 1..<2, perDay: 1)
        try workspace.run("receiptwatch scan a")
        #expect(
            try ["a", "late"].map {
                try workspace.run("receiptwatch drift \($0) --format json").json["records"]?["total"]?.integer
            } == [6, 7])
    }

    @Test func aProfileCanBeStoredToo() throws {
        let run = try workspace.run(
            "receiptwatch scan a --config /dev/null --profile p; receiptwatch scan p; cp p q; receiptwatch scan q")
        #expect(run.output.contains("skipped 3 days"))
        #expect(try total() == 6)
    }

    @Test func aDeadExportIsNeverGreen() throws {
        let run = try workspace.run(
            "receiptwatch scan a >&2; for flags in 24 25 '25 --max-age 3'; do receiptwatch drift --now 2026-11-$flags >&2; echo $?; done"
        )
        #expect(run.output == "0\n2\n0\n")
        #expect(run.errors.contains("is the export running?"))
    }

    @Test(arguments: [("a", 0), ("a --max-age 2", 2), ("a --baseline old.db", 0)])
    func filesAndBaselinesMayBeOld(arguments: String, status: Int32) throws {
        try workspace.run("receiptwatch scan a --history old.db")
        #expect(
            try workspace.run("receiptwatch drift \(arguments) --config /dev/null --now 2027-06-01").status == status)
    }

    @Test func undatedRecordsMeetNoMaxAge() throws {
        let run = try workspace.run(#"echo '{"status":21002}' | receiptwatch drift - --config /dev/null --max-age 2"#)
        #expect(run.status == 2)
        #expect(run.output.contains("no record has a day"))
    }

    @Test func aCutFileAndUndatedRecordsStayOut() throws {
        let run = try workspace.run(
            #"gzip < a | head -c -9 > cut; echo '{"status":21002}' > undated; receiptwatch scan cut undated"#)
        #expect(run.status == 2)
        #expect(run.output.contains("left out 1 part"))
        #expect(run.output.contains("left out 1 record without a day"))
        #expect(try total() == 0)
    }

    @Test(arguments: [
        (
            "receiptwatch scan a; sqlite3 h.db 'PRAGMA user_version = 99'",
            "format 99, and this release reads up to 2; upgrade receiptwatch"
        ),
        ("sqlite3 h.db 'CREATE TABLE other (x)'", "not a receiptwatch history"),
        ("cp a h.db", "file is not a database"),
    ])
    func aFileThatIsNotOursIsRefusedAndLeftAlone(setUp: String, message: String) throws {
        let run = try workspace.run(
            "\(setUp); cp h.db old; receiptwatch scan a; status=$?; cmp old h.db && exit $status")
        #expect(run.status == 2)
        #expect(run.errors.contains(message))
    }

    @Test func aKillInsideTheTransactionLeavesItWhole() throws {
        try write("big", days: -900..<0, perDay: 1)
        let run = try workspace.run(
            """
            receiptwatch scan a >&2; size=$(wc -c < h.db)
            for moment in '[ -e h.db-journal ]' '[ $(wc -c < h.db) -gt $size ]'; do
                receiptwatch scan big >&2 & until eval "$moment" || ! kill -0 $!; do :; done; kill -9 $!; wait
                receiptwatch history list | wc -l | tr -d ' '; sqlite3 h.db 'PRAGMA integrity_check'
            done
            """)
        // The heading and three days, or all 903 if the scan won the race.
        #expect(["4\nok\n4\nok\n", "4\nok\n904\nok\n", "904\nok\n904\nok\n"].contains(run.output), "\(run.output)")
    }

    @Test func aFullDiskLeavesItWhole() throws {
        try write("big", days: -300..<0, perDay: 1)
        let run = try workspace.run("receiptwatch scan a; trap '' XFSZ; ulimit -f 100; receiptwatch scan big")
        #expect(run.status == 2)
        #expect(run.errors.contains("nothing was stored"))
        #expect(try total() == 6)
    }

    @Test func scansAtOnceAllLand() throws {
        for number in 0..<4 { try write("p\(number)", days: -40..<3, perDay: 1) }
        let run = try workspace.run("for n in 0 1 2 3; do receiptwatch scan p$n > o$n & done; wait")
        #expect(run.errors == "")
        #expect(try total() == 4 * 43)
    }

    @Test func aDamagedNumberOfRecordsIsAnError() throws {
        try write("p", days: -40..<3, perDay: 1)
        let run = try workspace.run(
            """
            receiptwatch scan p >/dev/null
            sqlite3 h.db 'UPDATE profiles SET records = 9223372036854775807'
            receiptwatch drift h.db
            """)
        #expect(run.status == 2)
        #expect(run.errors.contains("the history is damaged"))
    }

    /// These files were written by the release that introduced each format, and never change.
    @Test(arguments: ["history-1.db", "profile-1.jsonl", "history-2.db", "profile-2.jsonl"])
    func aStoredFormatStillOpens(name: String) throws {
        let run = try workspace.run(
            "rm receiptwatch.yml; cp '\(Workspace.fixtures.path)/stored/'* .; receiptwatch drift \(name) --accepted accepted-1.yml --now 2026-11-22 --format json"
        )
        #expect(try run.json["records"]?["total"]?.integer == 24)
        #expect(try run.findings.map { $0["path"]?.string } == ["in_app[].1723", "offerType", "price"])
        #expect(try run.findings.last?["accepted"]?["until"]?.string == "2026-12-31")
    }
}
