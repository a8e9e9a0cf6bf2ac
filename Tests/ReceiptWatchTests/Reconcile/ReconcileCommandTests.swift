import ReceiptMint
import ReceiptWire
import Testing

/// The ledger's forms, the files that are written, and the commands around `reconcile`.
struct ReconcileCommandTests {
    private let customer: Customer = Books.customer(1)
    private var books: Books = Books()

    private static let command: String = "receiptwatch reconcile dump \(Books.columns)"

    init() { books.add(customer.transaction, user: "canary") }

    /// `@` stands for the id of the first of the books' own rows, which ends on 2026-11-30.
    @Test(arguments: [
        ("printf 'Transaction ID;Expires At\\r\\n@;30.11.2026\\r\\n' | gzip > l", ""),
        ("printf 'Books\\n\\ntransactionId\\texpires_date\\n@.0\\t11/30/2026\\n' > l", ""),
        (#"echo '[{"transaction_id": @, "expires_at": 1796040000000, "revoked_at": 0}]' > l"#, ""),
        (
            #"echo '{"store": {"key": "@"}, "until": "2026-11-30"}' > l"#,
            "--ledger-column transaction_id=store.key --ledger-column expires_at=until"
        ),
        ("sqlite3 l 'CREATE TABLE a (x); CREATE TABLE b (order_id); INSERT INTO b VALUES (@)'", ""),
        (#"echo "INSERT INTO t (transaction_id, refund_time) VALUES ('@', '1970-01-01');" > l"#, ""),
        (#"printf 'SET a;\nCOPY t (transaction_id, expires_at) FROM stdin;\n@\t\\N\n\\.\n' > l"#, ""),
        (#"printf ' transaction_id | user_id\n---+---\n @ | u\n(1 row)\n' > l"#, ""),
    ])
    func aLedgerIsReadInAnyFormOfADump(script: String, flags: String) throws {
        let id = try #require(books.ledger[0]["transaction_id"]?.string)
        let run = try books.workspace().run(
            "\(script.replacing("@", with: id)); \(Self.command) --ledger l \(flags) --format json")
        #expect(
            try run.findings.map { [$0["kind"]?.scalarText, $0["count"]?.scalarText] } == [["paid-not-recorded", "1"]])
    }

    @Test(arguments: [
        ("id,product\n1,a", "", "there is no column named transaction_id"),
        ("", "", "the ledger has no row with a key"),
        ("transaction_id\n4.10001E+14", "", "ledger:2: a spreadsheet has rounded this id"),
        ("transaction_id,expires_at\n1,soon", "", "ledger:2: expires_at holds no time"),
        ("transaction_id,expires_at\n1,01/02/2026", "", "give --date-order"),
        ("transaction_id,user_id\n1,a\n2", "", "ledger:3: this row is cut off"),
        ("transaction_id\n1", "--ledger-column expires_at=ends", "the ledger has no column 'ends'"),
    ])
    func aMistakeInTheLedgerIsNamed(ledger: String, flags: String, message: String) throws {
        let run = try books.reconcile(ledger: ledger, flags: "--ledger ledger " + flags).run
        #expect(run.status == 2)
        #expect(run.errors.contains(message), "\(run.errors)")
    }

    @Test(arguments: ["text", "json", "html", "markdown", "junit", "prometheus"])
    func onlyTheListOfTheAffectedHoldsIDs(format: String) throws {
        let workspace = try books.workspace()
        let run = try workspace.run(
            "touch list; \(Self.command) --ledger - --affected list --format \(format) < ledger")
        #expect(run.status == 1)
        #expect(!run.output.contains("canary") && !run.output.contains(String(customer.purchase.id)))
        #expect(run.output.contains("4.99") || format == "prometheus")
        #expect(try workspace.bytes("list").text.contains(#""user_id":"canary""#))
        #expect(try workspace.run("ls -l list").output.hasPrefix("-rw-------"))
    }

    @Test func aFullDiskIsStatus2AndLeavesNothing() throws {
        let run = try books.workspace().run(
            """
            mkdir tmp; trap '' XFSZ; ulimit -f 1000
            (echo transaction_id; seq -f "%.0f$(printf %02000d 0)" 60000) | TMPDIR=tmp \(Self.command) --ledger - --affected list
            echo "status ${PIPESTATUS[1]}"; ls -A tmp; ls list
            """)
        #expect(run.output == "status 2\n")
        #expect(run.errors.contains("the temporary file of reconcile, for which TMPDIR needs room"), "\(run.errors)")
    }

    @Test func anAcceptanceDoesNotCoverLaterCustomers() throws {
        let workspace = try books.workspace()
        let id = try #require(books.reconcile().run.findings.first?["id"]?.string)
        func status(acceptedOn day: Day) throws -> Int32 {
            try workspace.run("receiptwatch accept \(id) --reason x --now \(day); \(Self.command) --ledger ledger")
                .status
        }
        #expect(try status(acceptedOn: Shared.now.day) == 0)
        #expect(
            try workspace.run("receiptwatch drift dump --column body --format json").json["stale_acceptances"]
                == .array([]))
        #expect(try status(acceptedOn: Books.ago(15).day) == 1)
    }

    @Test func driftDoesNotCallAnUntitledAcceptanceOfReconcileStale() throws {
        let workspace = try books.workspace()
        let id = try #require(books.reconcile().run.findings.first?["id"]?.string)
        try workspace.write("receiptwatch-accepted.yml", "accepted: [{id: '\(id)', reason: x, date: 2026-01-01}]")
        let report = try workspace.run("receiptwatch drift dump --column body --format json").json
        #expect(report["problems"] == .array([]) && report["stale_acceptances"] == .array([]))
    }

    @Test(arguments: ["ledger: ledger", "ledger-command: [cat, ledger]"])
    func theNightlyJobReconciles(key: String) throws {
        let nights = try Nights(more: key + "\naffected: affected.jsonl")
        try nights.export(daysAgo: 1, 2, 3)
        let ids = DatedRecords.transactions(daysAgo: 1...3, perDay: 10).compactMap { $0["transactionId"]?.string }
        try nights.workspace.write("ledger", (["transaction_id"] + ids.dropLast()).asLines)
        let night = try nights.run(after: 1)
        #expect(night.status == 1, "\(night.run.errors)")
        #expect(
            night.alerts.only?["news"]?.array?.only?["details"]?.string?.hasPrefix("1 purchase, 1 customer, 4.99 USD")
                == true)
        #expect(try nights.workspace.run("cat affected.jsonl").jsonLines.only?["transaction_id"]?.string == ids.last)

        let broken = try nights.run(script: "rm ledger; receiptwatch run --now \(Nights.day(0))")
        #expect(broken.status == 2)
        #expect(broken.total == 30)
        #expect(!broken.changes.contains("resolved"))
        #expect(try nights.workspace.run("cat affected.jsonl").jsonLines.count == 1)
    }

    @Test(arguments: ["canary", String(Books.customer(1).purchase.id)])
    mutating func aTimelineTellsOneCustomersStory(id: String) throws {
        books.add(try customer.told(daysAgo: 5).refunded.signedNotification(), daysAgo: 4, user: nil)
        books.ledger.append(Books.row(customer.purchase))
        let workspace = try books.workspace()
        let lines = try workspace.run("receiptwatch inspect --timeline \(id) dump \(Books.columns) --ledger ledger")
            .output
            .split(separator: "\n").map { $0.split(separator: " ").joined(separator: " ") }
        let purchase = customer.purchase.id
        #expect(
            lines == [
                "apple subscription \(purchase), user canary", "when what transaction arrived record",
                "2026-11-10T12:00:00Z bought pro.monthly for 4.99 USD until 2026-12-10T12:00:00Z \(purchase) 2026-11-10T12:00:00Z dump:3 and 1 more",
                "2026-11-15T12:00:00Z refunded or revoked \(purchase) 2026-11-16T12:00:00Z dump:4",
                "2026-11-15T12:00:00Z notification REFUND \(purchase) 2026-11-16T12:00:00Z dump:4",
                "The ledger has \(purchase), pro.monthly, until 2026-12-10T12:00:00Z (ledger:3)",
            ])
        #expect(try workspace.run("receiptwatch inspect --timeline nobody dump \(Books.columns)").status == 2)
    }
}
