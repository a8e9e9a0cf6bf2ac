import Foundation
import ReceiptDumps
import ReceiptFormats
import ReceiptWire
import Testing

struct LayoutTests {
    private static let text: String = Shared.record("apple.app-receipt")
    private static let object: JSON = Shared.customer.account.verifyResponse
    private static let quoted: String = "\"" + object.pretty.replacing("\"", with: "\"\"") + "\""
    private static let wrapped: String =
        Data(base64Encoded: text)?.base64EncodedString(options: [.lineLength76Characters, .endLineWithLineFeed]) ?? ""

    /// Each holds two sound records.
    private static let dumps: [String: (text: String, lines: [Int])] = [
        "one a line": ("\(text)\r\n\r\n\(object.compact)", [1, 3]),
        "nested JSON Lines": ("{\"a\":{\"b\":\"\(text)\"}}\n{\"a\":{\"b\":\(object.compact)}}\n", [1, 2]),
        "JSON in a string": (String(repeating: "{\"body\":\(object.compact.json.compact)}\n", count: 2), [1, 2]),
        "a JSON list": ("[\n {\"r\": \"\(text)\"},\n {\"r\": \"\(text)\"}\n]", [2, 3]),
        "pasted from a chat": ("```jsonl\n# two\n{\"r\":\"\(text)\"}\n{\"r\":\"\(text)\"}\n```\n", [3, 4]),
        "CSV with line breaks": ("id,receipt\n1,\(text)\n2,\(quoted)\n", [2, 3]),
        "titles and semicolons": (
            "\u{FEFF}Export;;\n;;\nid;Receipt;note\n1;\(text);x\n;;\n2;\(text);\"a;b\"\n", [4, 6]
        ),
        "TSV without a header": ("1\t\(object.compact)\n2\t\(text)\n", [1, 2]),
        "Macintosh line ends": ("id,receipt\r1,\(text)\r2,\(text)\r", [2, 3]),
        "objects without line breaks": (object.compact + object.compact, [1, 1]),
        "request and response": ("INFO in={\"receipt-data\":\"\(text)\"} out=\(object.compact)\n", [1, 1]),
        "spaces for plus signs in a log": (
            String(repeating: "INFO got: \(text.replacing("+", with: " ")) ok\n", count: 2), [1, 2]
        ),
        "joined files": ("id,receipt\n1,\(text)\nid,receipt\n2,\(text)\n", [2, 4]),
        "pg_dump": (
            "SET x = 1;\nCOPY t (id, r) FROM stdin;\n1\t\(object.pretty.replacing("\n", with: "\\n"))\n2\t\(text)\n\\.\nEND;\n",
            [3, 4]
        ),
        "psql's table": (
            " id | receipt\n----+\(String(repeating: "-", count: text.count))\n  1 | \(text)\n  2 | \(text)\n(2 rows)\n",
            [3, 4]
        ),
        "a log": ("INFO start\nINFO got receipt=\(text) user=7\nWARN reply \(object.compact) took 3ms\n", [2, 3]),
        "wrapped base64": ("\(wrapped)\n\(wrapped)\n", [1, 1 + wrapped.split(separator: "\n").count]),
    ]

    @Test(arguments: dumps.keys.sorted()) func aLayoutIsDetected(name: String) throws {
        let (text, lines) = try #require(Self.dumps[name])
        for encoding in [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian] {
            let dump = try Dump(try #require(text.data(using: encoding)))
            #expect(dump.verdicts == [.conforms, .conforms], "\(dump.summary)")
            #expect(dump.records.map(\.locator.line) == lines)
            #expect(dump.failure == nil)
        }
    }

    @Test func aPartitionWithoutReceiptsRaisesNoAlarm() throws {
        #expect(try Dump("id,at,receipt\n".utf8) { $0.timeColumn = "at" }.verdicts == [])
        #expect(try Dump("id,receipt,at\n1,,2026-11-20\n".utf8) { $0.timeColumn = "at" }.verdicts == [.empty])
    }

    @Test func aSecondColumnThatBeginsLateIsRead() throws {
        let rows =
            ["id,receipt,jws"] + repeatElement("1,\(Self.text),", count: 40) + [
                "2,,\(Shared.record("apple.transaction"))"
            ]
        #expect(try Dump(rows.asLines.utf8).records.last?.cellKey.family == "apple.transaction")
    }

    @Test func aScrubbedValueOfANamedKeyIsARecord() throws {
        let dump = try Dump("INFO receipt=\(Self.text)\nINFO other\nINFO receipt=[FILTERED] ok\n".utf8) {
            $0.column = "receipt"
        }
        #expect(dump.records.map(\.reading.failure?.cause) == [nil, .placeholder])
    }

    @Test func aCopyBlockMustEnd() throws {
        #expect(
            try Dump("COPY t (id, r) FROM stdin;\n1\t\(Self.text)\n".utf8).failure?.description
                == "the COPY block is cut off")
    }

    @Test func jsonLinesAreCutOffOnlyWithoutTheLastLineBreak() throws {
        let row = #"{"r":"\#(Self.text)"}"#
        let cut = row + "\n" + row.dropLast(9)
        #expect(try Dump(cut.utf8).failure?.description == "the file ends inside the JSON of line 2")
        #expect(try Dump((cut + "\n").utf8).failure == nil)
        #expect(try Dump((row + "\n" + row).utf8).failure == nil)
    }

    @Test func namedColumnsAreRead() throws {
        let row = #"{"meta":{"id":7,"at":"2026-11-21 01:00:00+02","v":"4.2"},"r":"\#(Self.text)"}"#
        let dump = try Dump(row.utf8) {
            $0.idColumn = "meta.id"
            $0.timeColumn = "meta.at"
            $0.segmentColumn = "meta.v"
        }
        let record = try #require(dump.records.first)
        #expect(record.locator.rowID == "7")
        #expect(record.cellKey.day == Day("2026-11-20"))
        #expect(record.record.segment == "4.2")
    }

    @Test func aPatternTakesALogLineApart() throws {
        let dump = try Dump("#7 >>\(Self.text)<<\nnoise\n".utf8) {
            $0.pattern = LogPattern(#"#(?<row>\d+) >>(?<receipt>.*)<<"#)
            $0.idColumn = "row"
        }
        #expect(dump.verdicts == [.conforms])
        #expect(dump.records.first?.locator.rowID == "7")
    }

    @Test func twoColumnsOfReceiptsNeedTheFlag() throws {
        let table = "old,new\n\(Self.text),\(Self.text)\n".utf8
        #expect(
            #expect(throws: DumpError.self) { try Dump(table) }?.description
                == #"receipts could be in column "old" or column "new"; choose one with --column"#)
        #expect(try Dump(table) { $0.column = "new" }.verdicts == [.conforms])
    }

    @Test func aMistypedColumnGetsASuggestion() {
        let failure = #expect(throws: DumpError.self) {
            try Dump("received_at,r\n1,\(Self.text)\n".utf8) { $0.timeColumn = "recieved_at" }
        }
        #expect(failure?.description.hasSuffix("did you mean 'received_at'?") == true)
    }

    @Test func anUnclosedQuoteCostsOneRow() throws {
        let dump = try Dump("id,r\n1,\(Self.text)\n2,\"\(Self.text)\n3,\(Self.text)\n4,\"\(Self.text)\"\n".utf8)
        #expect(dump.verdicts == [.conforms, .unreadable, .conforms, .conforms])
    }

    @Test func anOversizedRecordCostsOneRow() throws {
        let line = Array((Self.text + "\n").utf8)
        let dump = try Dump(
            line + [UInt8](repeating: UInt8(ascii: "A"), count: Limits.recordBytes + 1) + [.newline] + line)
        #expect(dump.records.map(\.reading.failure?.cause) == [nil, .tooLarge, nil])
    }

    @Test func aCutListIsAFailureThatKeepsWhatCameFirst() throws {
        let dump = try Dump("[\n\(Self.object.compact),\n\(Self.object.compact.prefix(99))".utf8)
        #expect(dump.verdicts == [.conforms, .unreadable])
        #expect(dump.failure != nil)
    }

    @Test(arguments: [
        ("alice@example.com,12,hello\nbob@example.com,13,world\n", "'a@a.a,9,a'", "--column"),
        ("10:00 paid by alice\n10:01 paid by bob\n", "'9:9 a a a'", "--pattern"),
        (#"{"user":"alice","alice@example.com":1}"#, "the keys user and *", "schema learn"),
    ])
    func anUnknownLayoutIsShownWithoutItsData(dump: String, shown: String, remedy: String) throws {
        let run = try Workspace(["dump": dump]).run("receiptwatch scan dump")
        #expect(run.status == 2)
        #expect(run.errors.contains(shown))
        #expect(run.errors.contains(remedy))
        #expect(!(run.errors + run.output).contains("alice"))
        #expect(!(run.errors + run.output).contains("bob"))
    }
}
