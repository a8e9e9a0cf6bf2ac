import ReceiptDumps
import ReceiptFormats
import ReceiptMint
import ReceiptTrust
import ReceiptWire
import Testing

struct LogTests {
    private static let answer: JSON = Shared.customer.playSubscriptionV2
    private static let jws: String = Shared.record("apple.notification-v2")
    private static let time: String = "2026-11-21T08:30:00.000Z"

    /// A service's export of entries with these messages.
    private static func export(_ service: String, of messages: [String]) -> String {
        let millis = 1_795_249_800_000
        func lines(_ entry: (String) -> JSON) -> String { messages.map { entry($0).compact }.asLines }
        func page(_ key: String, _ entry: (String) -> JSON) -> String { ([key: messages.map(entry)] as JSON).pretty }
        func pair(_ field: String, _ value: String) -> JSON { ["field": field, "value": value] }
        return switch service {
        case "docker": lines { ["log": $0 + "\n", "stream": "stdout", "time": time] }
        case "pino": lines { ["level": 30, "time": millis, "msg": $0] }
        case "cloudwatch": page("events") { ["timestamp": millis, "message": $0, "ingestionTime": 1] }
        case "insights":
            page("results") { .array([pair("@timestamp", "2026-11-21 08:30:00.000"), pair("@message", $0)]) }
        case "cloud logging":
            messages.map { ["insertId": "a", "textPayload": $0, "timestamp": time] as JSON }.json.pretty
        case "datadog":
            page("data") { ["type": "log", "attributes": ["service": "a", "message": $0, "timestamp": time] as JSON] }
        default:
            ([["Date", "Host", "Content"]] + messages.map { [time, "a", $0] }).map {
                $0.map(quoted).joined(separator: ",")
            }.asLines
        }
    }

    private static func quoted(_ cell: String) -> String { "\"" + cell.replacing("\"", with: "\"\"") + "\"" }

    private static let services: [String] = [
        "docker", "pino", "cloudwatch", "insights", "cloud logging", "datadog", "csv",
    ]

    @Test(arguments: services) func aServicesExportGivesItsReceiptsWithTheirTimes(service: String) throws {
        let messages = [
            "started", "INFO play said \(Self.answer.compact) in 12 ms", "GET /health", "apple: \(Self.jws)",
        ]
        let dump = try Dump(Self.export(service, of: messages).utf8)
        #expect(
            dump.records.map(\.reading.receipt?.family.name) == ["google.subscription-v2", "apple.notification-v2"])
        #expect(dump.verdicts == [.conforms, .conforms])
        #expect(dump.records.map(\.record.arrival?.description) == [Self.time, Self.time])
    }

    @Test(arguments: services) func indentedJSONIsPutTogetherFromItsEntries(service: String) throws {
        let lines = ("answer: " + Self.answer.pretty).split(separator: "\n").map(String.init)
        let dump = try Dump(Self.export(service, of: lines + ["done"] + lines).utf8)
        #expect(dump.records.map(\.reading.receipt?.classification.root.json) == [Self.answer, Self.answer])
    }

    @Test(arguments: ["", "web_1  | ", "2026-11-21T08:30:00Z app[web.1]: ", "[08:30:00] [INFO] "])
    func eachLineOfItMayHaveAPrefix(prefix: String) throws {
        let lines = "started\nanswer: \(Self.answer.pretty)done".split(separator: "\n").map(String.init)
        let dump = try Dump(lines.map { prefix + $0 }.asLines.utf8)
        #expect(dump.verdicts == [.conforms])
        #expect(dump.records.map(\.locator.line) == [2])
    }

    @Test func indentedJSONThatBreaksOffTakesNoOtherLineWithIt() throws {
        let cut = ("10:00 answer: " + Self.answer.pretty).split(separator: "\n").prefix(4).map(String.init)
        let log = ["10:00 a \(Self.jws)"] + cut + ["10:01 b \(Self.jws)", "10:02 c \(Self.jws)"]
        #expect(try Dump(log.asLines.utf8).verdicts == [.conforms, .unreadable, .conforms, .conforms])
    }

    @Test func aLineThatTheContainerRuntimeSplitIsJoined() throws {
        let line = String(repeating: "x ", count: 8000) + Self.jws
        let parts = [line.prefix(16_384), line.dropFirst(16_384) + "\n"].map(String.init)
        let entries = [(parts[0], "stdout"), ("warning\n", "stderr"), (parts[1], "stdout")]
        let docker = entries.map { (["log": $0, "stream": $1, "time": Self.time] as JSON).compact }.asLines
        #expect(try Dump(docker.utf8).records.map(\.reading.signature?.state) == [.valid])
        let kubernetes = "\(Self.time) stdout P \(parts[0])\n\(Self.time) stdout F \(parts[1])"
        #expect(try Dump(kubernetes.utf8).records.map(\.reading.signature?.state) == [.valid])
    }

    @Test func everyReceiptOfALineIsRead() throws {
        let many = [String](repeating: Self.answer.compact, count: 20).joined(separator: " and ")
        let line = "10:00 {user=7} in \(Self.jws) out \(many) then \(Self.jws) Reply{body=\(Self.answer.compact)}\n"
        #expect(try Dump(line.utf8).verdicts == [Verdict](repeating: .conforms, count: 23))
    }

    @Test func anAnswerThatPythonPrintedIsRead() throws {
        let printed = Self.answer.compact.replacing("\"", with: "'").replacing("true", with: "True")
        let record = try #require(try Dump("10:00 INFO play said \(printed)\n".utf8).records.only)
        #expect(record.reading.receipt?.classification.root.json == Self.answer)
        #expect(record.reading.repairs == [.objectLiteral])
    }

    @Test func otherBracesAndAnEllipsisHideNoRecord() throws {
        let braces = String(repeating: "Item{id=1} ", count: 100) + Self.answer.compact
        let cut = Self.answer.compact.prefix { $0 != "[" } + "[tr... (1 kB more)"
        #expect(try Dump([braces, "10:00 a " + cut].asLines.utf8).verdicts == [.conforms, .unreadable])
    }

    @Test func aLineOfAnotherThreadDoesNotBreakIndentedJSON() throws {
        var lines = ("10:00 answer: " + Self.answer.pretty).split(separator: "\n").map(String.init)
        lines.insert("10:00 other \(Self.jws)", at: 3)
        #expect(try Dump(lines.asLines.utf8).verdicts == [.conforms, .conforms])
    }

    @Test func jsonInsideAQuotedMessageIsRead() throws {
        let line = "level=info msg=\(("play said " + Self.answer.compact).json.compact) took=3\n"
        #expect(try Dump(line.utf8).records.map(\.issues.count) == [0])
    }

    @Test func structuredEntriesCountOnceAndGiveTheirColumns() throws {
        let entry: JSON = ["logName": "a", "timestamp": Self.time, "labels": ["version": "2.1"] as JSON]
        let entries = [
            entry.setting("jsonPayload", to: ["message": "answer", "body": Self.answer] as JSON),
            entry.setting("jsonPayload", to: ["message": "no receipt"] as JSON),
            entry.setting("jsonPayload", to: ["message": Self.answer.compact, "parsed": Self.answer] as JSON),
        ]
        let dump = try Dump(entries.map(\.compact).asLines.utf8) { $0.segmentColumn = "labels.version" }
        #expect(dump.verdicts == [.conforms, .conforms])
        #expect(dump.records.map(\.record.segment) == ["2.1", "2.1"])
    }

    @Test func aTableWithAMessageAndATimeIsStillATable() throws {
        let rows = [Self.jws, "<html>502</html>"].map { (["timestamp": Self.time, "message": $0] as JSON).compact }
        let dump = try Dump(rows.asLines.utf8)
        #expect(dump.verdicts == [.conforms, .unreadable])
        #expect(dump.records[0].record.arrival == nil)
    }
}
