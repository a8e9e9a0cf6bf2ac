import FuzzTargets
import ReceiptWire
import Testing

struct ScanCommandTests {
    private let workspace: Workspace

    init() throws {
        let changed = try Shared.mint.jws(Shared.customer.transaction.setting("offerType", to: 9))
        workspace = try Workspace([
            "sound": Shared.record("apple.transaction") + "\n", "changed": changed + "\n", "empty": "",
            "receiptwatch.yml": "trust: root.pem\n",
        ])
    }

    @Test(arguments: [
        ("sound", 0), ("changed", 1), ("changed --fail-on error", 0), ("sound --app other.app", 1), ("empty", 2),
        ("sound missing", 2),
        ("root.pem", 2), ("sound --jobs 0", 2), ("sound --output sound", 2), ("empty --fail-on never", 2),
    ])
    func theStatusTellsCleanFromFindingsFromIncomplete(arguments: String, status: Int32) throws {
        #expect(try workspace.run("receiptwatch scan \(arguments)").status == status)
    }

    @Test func outputDoesNotDependOnThreads() throws {
        let run = try workspace.run(
            """
            for n in {1..100}; do cat sound changed; echo junk $n; done > many
            for jobs in 1 5; do receiptwatch scan many --jobs $jobs --format json --records r$jobs --profile p$jobs > o$jobs; done
            cmp r1 r5 && cmp p1 p5 && cmp o1 o5 && cat r5
            """)
        #expect(try run.jsonLines.map { $0["line"]?.integer } == Array(1...300))
    }

    @Test func aPartitionedFolderOfArchivesIsRead() throws {
        let run = try workspace.run(
            """
            mkdir -p export/dt=2026-11-2{1,2}; echo junk | tee export/_SUCCESS > export/.crc
            { gzip < sound; gzip < changed; } > export/dt=2026-11-21/a; zstd < changed > export/dt=2026-11-22/b
            receiptwatch scan export --format json
            """)
        #expect(try run.json["records"]?["total"]?.integer == 3)
        #expect(
            try run.findings.map { [$0["first_seen"]?.string, $0["last_seen"]?.string] } == [
                ["2026-11-21", "2026-11-22"]
            ])
    }

    @Test(arguments: ["gzip", "zstd"]) func aCutArchiveIsIncompleteButReported(tool: String) throws {
        let run = try workspace.run(
            "{ \(tool) < sound; \(tool) < changed | head -c 50; } | receiptwatch scan - --format json")
        #expect(run.status == 2)
        #expect(run.errors.contains("cut off"))
        #expect(try run.json["records"]?["conforms"]?.integer == 1)
    }

    @Test(arguments: ["-csv -header", "-json", "-tabs", "-list", "-markdown"]) func sqliteExportsAreRead(mode: String)
        throws
    {
        try workspace.write("response", Shared.record("apple.verify-response"))
        let query =
            "SELECT 1 AS id, trim(readfile('sound'), char(10)) AS receipt UNION SELECT 2, CAST(readfile('response') AS TEXT)"
        let run = try workspace.run("sqlite3 \(mode) :memory: \"\(query)\" | receiptwatch scan - --format json")
        #expect(run.status == 0, "\(run.output)")
        #expect(try run.json["records"]?["conforms"]?.integer == 2, "\(run.output)")
    }

    @Test func onlyTheQuarantineHoldsSecretsAndOnlyItsOwnerReadsIt() throws {
        let notification = Shared.customer.notificationV1(type: "DID_RENEW").setting(
            "extra", to: SampleRecords.secret)
        try workspace.write("leaky", notification.compact + "\n" + notification.compact.dropLast(9))
        let run = try workspace.run(
            "receiptwatch scan leaky sound --quarantine kept --records - --profile -; ls -l kept")
        #expect(run.output.contains("unknown-field"))
        #expect(!(run.output + run.errors).contains(SampleRecords.secret))
        #expect(run.output.contains("-rw-------"))
        #expect(try workspace.run("cat kept").jsonLines.map { $0["verdict"]?.string } == ["deviates", "unreadable"])
    }

    @Test func textFromAReceiptCannotSteerTheTerminal() throws {
        try workspace.write("hostile", Shared.customer.transaction.setting("\u{1B}[2J", to: 1).compact)
        let run = try workspace.run("receiptwatch scan hostile; receiptwatch inspect hostile")
        #expect(run.output.contains("\\u{1b}[2J"))
        #expect(!run.output.contains("\u{1B}"))
    }

    @Test func aFailedWriteLeavesTheOldFileAndNoDraft() throws {
        let run = try workspace.run(
            """
            for n in {1..200}; do cat changed; done > many; echo old > kept
            (trap '' XFSZ; ulimit -f 4; receiptwatch scan many --records kept); echo $? $(cat kept) $(ls -a | grep -c tmp)
            """)
        #expect(run.output == "2 old 0\n")
    }

    @Test func aClosedPipeEndsQuietly() throws {
        let run = try workspace.run(
            "for n in {1..600}; do cat sound; done > many; receiptwatch normalize many | head -1")
        #expect(run.errors == "")
        #expect(run.status == 0)
        #expect(try run.jsonLines.count == 1)
    }

    @Test func progressShowsOnlyOnATerminal() throws {
        let onTerminal = "\(Workspace.python) -c 'import pty; pty.spawn([\"receiptwatch\", \"scan\", \"sound\"])'"
        #expect(try workspace.run(onTerminal).output.contains("] 100%"))
        #expect(try workspace.run("receiptwatch scan sound").errors == "")
    }

    @Test func theSamplesShowWhatWasPlanted() throws {
        let scan = "cd '\(Workspace.project.path)/samples'; receiptwatch scan --format json"
        #expect(try workspace.run("\(scan) clean.jsonl").findings == [])
        #expect(
            try Set(workspace.run("\(scan) changed.csv").findings.map { $0["path"]?.string }) == [
                "price", "offerType", "in_app[].1723",
            ])
    }
}
