import ReceiptDumps
import ReceiptFormats
import ReceiptWire
import Testing

/// Archives and databases, made by their real tools.
struct ContainerTests {
    private static let jws: String = Shared.record("apple.transaction")
    private static let appReceipt: String = Shared.record("apple.app-receipt")

    private let workspace: Workspace

    init() throws {
        workspace = try Workspace(
            dump: [Self.jws, Self.jws],
            with: [
                "export/dt=2026-11-18/kvittot ä.csv": "id,receipt\n1,\(Self.appReceipt)\n2,junk\n",
                "export/b.txt": Self.jws, "export/.DS_Store": "junk", "__MACOSX/export/._b.txt": "junk",
            ])
    }

    private func records(_ arguments: String) throws -> [String] {
        let run = try workspace.run("receiptwatch scan \(arguments) --records - --output /dev/null")
        return try run.jsonLines.map {
            "\($0["source"]?.string ?? ""):\($0["line"]?.integer ?? 0) \($0["verdict"]?.string ?? "")"
        }
    }

    @Test func aQueryThatCannotApplyIsNamedInTheReport() throws {
        let run = try workspace.run("receiptwatch scan export/b.txt --query 'SELECT 1'")
        #expect(run.output.contains("read whole, since --table and --query are for databases"))
    }

    private func expectIncomplete(_ arguments: String, saying cause: String) throws {
        let run = try workspace.run("receiptwatch scan \(arguments)")
        #expect(run.status == 2)
        #expect(run.errors.contains(cause), "\(run.errors)")
    }

    @Test(arguments: [
        "zip -qr - export __MACOSX | cat", "zip -qr0 z export __MACOSX; cat z.zip", "tar c ./export __MACOSX",
        "tar cz export", "tar cJ export", "tar cj export", "tar c export | zstd",
    ])
    func anArchiveIsReadLikeItsFolder(packing: String) throws {
        try workspace.run("export LC_ALL=C.UTF-8; (\(packing)) > a")
        #expect(
            try records("a").sorted() == [
                "a!export/b.txt:1 conforms", "a!export/dt=2026-11-18/kvittot ä.csv:2 conforms",
                "a!export/dt=2026-11-18/kvittot ä.csv:3 unreadable",
            ])
        #expect(
            try workspace.run("cat a | receiptwatch scan - --format json").findings.only?["first_seen"]
                == "2026-11-18".json)
        let inspected = try workspace.run("receiptwatch inspect 'a!export/dt=2026-11-18/kvittot ä.csv' --line 2")
        #expect(inspected.output.contains("apple.app-receipt"))
    }

    @Test(arguments: ["xz", "bzip2"]) func compressedStreamsMayFollowOneAnother(tool: String) throws {
        try workspace.run("\(tool) < dump > one; cat one one > two; head -c -20 one > cut; \(tool) < /dev/null > none")
        #expect(try records("two").count == 4)
        try expectIncomplete("cut", saying: "cut off or damaged")
        try expectIncomplete("none", saying: "it holds no records")
    }

    @Test(arguments: [
        ("zip -q z dump; head -c -200 z.zip", "zip data is cut off"),
        ("tar c dump | head -c 1024", "tar data is cut off"),
        ("tar cb 1 dump | head -c -1024", "tar data is cut off"), ("tar cz dump | head -c -4", "gzip data is cut off"),
        ("zip -q0 z dump; sed 's/eyJ/eyK/' z.zip", "damaged"), ("zip -qP word z dump; cat z.zip", "encrypted"),
        ("touch '[Content_Types].xml'; zip -q z *.xml; cat z.zip", "workbook"),
        ("tar cf 1 dump; tar cf 2 1; tar cf 3 2; tar c 3", "nested more than 3"),
        ("head -c 300000000 /dev/zero | zstd", "2,000 times its size"),
    ])
    func aBadArchiveIsNeverGreen(packing: String, cause: String) throws {
        try workspace.run("(\(packing)) > a")
        try expectIncomplete("a", saying: cause)
    }

    @Test func aBadMemberIsNamedAndStopsNoOther() throws {
        try workspace.run("gzip < dump | head -c 100 > a.gz; tar cf a a.gz dump")
        try expectIncomplete("a", saying: "a: a.gz: the gzip data is cut off")
        #expect(try records("a").suffix(2) == ["a!dump:1 conforms", "a!dump:2 conforms"])
    }

    private func makeDatabase(_ more: String = "") throws {
        try workspace.write("der", try Base64.standard.decode(Self.appReceipt.utf8Bytes))
        try workspace.write(
            "setup.sql",
            """
            CREATE TABLE users (id, name); INSERT INTO users VALUES (1, 'Ann');
            CREATE TABLE "iap ""events" (id INTEGER, at TEXT, body);
            INSERT INTO "iap ""events" VALUES (7, '2026-11-18 10:00', '\(Self.jws)'), (8, '2026-11-18 11:00', readfile('der')),
                (9, '2026-11-18 12:00', NULL);
            \(more)
            """)
        try workspace.run("mkdir data; sqlite3 'data/a?b #1.db' < setup.sql")
    }

    @Test(arguments: ["", "PRAGMA journal_mode = WAL;"]) func aSQLiteFileIsOnlyRead(setting: String) throws {
        try makeDatabase(setting)
        let before = try workspace.run("ls data; cksum data/*").output
        #expect(
            try records("data --time-column at").map { $0.drop { $0 != ":" } } == [
                ":1 conforms", ":2 conforms", ":3 empty",
            ])
        try expectIncomplete("data --query 'DELETE FROM users RETURNING id'", saying: "one SELECT")
        try expectIncomplete("data --query 'SELECT 1; SELECT 2'", saying: "one SELECT")
        #expect(try workspace.run("ls data; cksum data/*").output == before)
    }

    @Test func ofTwoTablesWithReceiptsTheUserChooses() throws {
        try makeDatabase("CREATE TABLE old (jws); INSERT INTO old VALUES ('\(Self.jws)');")
        try expectIncomplete("data", saying: "choose one with --table")
        try expectIncomplete("data --table new", saying: "there is no table 'new'")
        #expect(try records("data --table old").count == 1)
        #expect(try records("data --query 'SELECT jws FROM old, (SELECT 1 UNION SELECT 2);'").count == 2)
        try expectIncomplete("- < <(cat data/*)", saying: "unpack it to a file")
    }

    @Test func sqlitesOwnDumpIsRead() throws {
        try makeDatabase()
        try workspace.run(#"sqlite3 data/* 'ALTER TABLE "iap ""events" RENAME TO events' .dump > a"#)
        #expect(
            try records("a --time-column at") == ["a!events:1 conforms", "a!events:2 conforms", "a!events:3 empty"])
    }

    @Test func mysqldumpGivesEveryRowOfEveryTableWithReceipts() throws {
        let escaped = Shared.customer.playSubscription.pretty.replacing("\"", with: "\\\"").replacing("\n", with: "\\n")
        let dump = """
            -- MySQL dump 10.13
            /*!40101 SET NAMES utf8mb4 */;
            INSERT INTO `users` VALUES (1,'O\\'Neil (Ann), \\\\'),(2,'');
            CREATE TABLE `events` (
              `id` int NOT NULL,
              `note` varchar(9) DEFAULT 'a,b' COMMENT 'it''s (free',
              `body` mediumtext,
              PRIMARY KEY (`id`,`note`)
            ) ENGINE=InnoDB;
            INSERT INTO `events` VALUES (1,'),(','\(Self.jws)'),(2,'','\(escaped)'),(3,'',NULL),(4,'','<html>');
            INSERT INTO `events` VALUES
            (5,'',0x\(Hex.encode(try Base64.standard.decode(Self.appReceipt.utf8Bytes)[...]))),
            (6,'',_binary '\(Self.jws)');

            """
        let read = try Dump(dump.utf8) { $0.idColumn = "id" }
        #expect(read.verdicts == [.conforms, .conforms, .empty, .unreadable, .conforms, .conforms])
        #expect(read.records.map(\.record.rowID) == ["1", "2", "3", "4", "5", "6"])
        #expect(read.summary == #"SQL dump (1 other table passed over), rows, receipts in "body""#)
        #expect(read.failure == nil)

        let cut = try Dump(dump.utf8.dropLast(30))
        #expect(cut.records.count == 5)
        #expect(cut.failure?.description == "events: the statement is cut off at line 13")
    }

    @Test func noRowOfASQLDumpIsLostToWhatStandsAroundIt() throws {
        let indented = Shared.customer.playSubscription.pretty.replacing("\n", with: "\\n")
        let dump = """
            BEGIN; INSERT INTO t VALUES ('\(Self.jws)');
            CREATE TABLE u ( -- the user's id
              id int);
            INSERT INTO u SELECT 1;
            INSERT INTO u VALUES (1);
            insert into t values ('<html>');
            INSERT INTO t VALUES (replace('\(indented)','\\n',char(10)));

            """
        let read = try Dump(("-- A dump\nINSERT INTO u VALUES (0);\n" + dump).utf8)
        #expect(read.verdicts == [.conforms, .unreadable, .conforms])
        #expect(read.records.map(\.locator.line) == [1, 2, 3])
        #expect(read.failure == nil)
    }

    @Test func parquetIsReadThroughDuckDBWhateverItsNames() throws {
        try workspace.write(
            "make.sql",
            """
            COPY (SELECT TIMESTAMP '2026-11-18 10:00' AS "at'; --", body AS "bo""dy" FROM (VALUES
                (from_base64('\(Self.appReceipt)')), (encode('\(Self.jws)')), (NULL)) AS t(body)) TO 'a.parquet';
            """)
        try workspace.run("duckdb < make.sql; head -c 900 a.parquet > cut; cp a.parquet \"*'); --\"")
        let run = try workspace.run("receiptwatch normalize \"*'); --\" --time-column \"at'; --\"")
        #expect(Set(try run.jsonLines.map { $0["family"]?.string }) == ["apple.app-receipt", "apple.transaction"])
        #expect(Set(try run.jsonLines.map { $0["received_at"]?.string }) == ["2026-11-18T10:00:00.000Z"])
        #expect(try workspace.run("receiptwatch scan a.parquet --format json").findings == [])
        try expectIncomplete("cut", saying: "Parquet data is cut off or damaged")

        let without = try workspace.run("program=$(command -v receiptwatch); PATH=/nowhere $program scan a.parquet")
        #expect(without.status == 2)
        #expect(without.errors.contains("pip install --upgrade duckdb-cli"))
    }
}
