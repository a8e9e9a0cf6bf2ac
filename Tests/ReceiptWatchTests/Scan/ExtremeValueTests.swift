import ReceiptAnalysis
import ReceiptFindings
import ReceiptMint
import ReceiptProfile
import ReceiptWire
import Testing

/// Whatever `scan` and `accept` write, their readers read.
struct ExtremeValueTests {
    private static let names: [String] = [
        "", " ", "\0", "\"", "\\", "\n", ".", "a.b", "[]", "*", ",", "(other)", "\u{7F}", "\u{85}", "\u{2028}",
        "\u{FEFF}",
        "\u{FFFF}", "\u{E0001}", "\u{10FFFF}", "e\u{301}", "é", "'", "#", "null",
        String(repeating: "x\u{1}", count: 300),
    ]
    private static let dates: [String] = [
        "9999-12-31T23:59:59-08:00", "9999-12-31T23:59:60.999Z", "9999-12-31 23:59:59 Etc/GMT", "9999-12-31",
        "0000-01-01T00:00:00+14:00", "0000-01-01", "1969-12-31T23:59:59Z", "2099-12-31T23:59:59-23:59",
    ]
    private static let numbers: [String] = [
        "0", "-0", "-1", "1e308", "-1e308", "1e999", "1e-999", "253402300799999", "253402300800000000",
        "-62167219200000",
        "-62167219200001", "9223372036854775807", "-9223372036854775808", String(repeating: "9", count: 400), "0.5",
    ]
    private static let values: [JSON] =
        (names + dates + numbers).map(JSON.string) + numbers.map(JSON.number) + [.null, .array([]), .object([])]

    /// Replaces about one value in six, and adds a key to some objects.
    private func distorted(_ document: JSON, using random: inout SeededRandom) -> JSON {
        if let items = document.array { return .array(items.map { distorted($0, using: &random) }) }
        guard let members = document.members else {
            return random.number(in: 0..<6) == 0 ? Self.values.randomElement(using: &random) ?? .null : document
        }
        let extra = Self.names.shuffled(using: &random).prefix(random.number(in: 0..<2)).map { JSON.Member($0, .null) }
        return .object((members + extra).map { JSON.Member($0.key, distorted($0.value, using: &random)) })
    }

    @Test(arguments: 0..<UInt64(8)) func aProfileOfExtremeValuesReadsBack(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let documents = Shared.families.compactMap { read(Shared.record($0)).receipt }.flatMap(\.documents)
            .filter { $0.family.envelope == .json }.map(\.classification.root.json)
        let rows = (0..<40).flatMap { _ in documents }.map { document -> JSON in
            let label = Self.values.randomElement(using: &random).orNull
            return ["v": label, "r": distorted(document, using: &random)]
        }
        let dump = try Dump(rows.map(\.compact).asLines.utf8) { options in
            options.column = "r"
            options.segmentColumn = "v"
            options.idColumn = "v"
        }
        let written = dump.profile
        var reader = ProfileReader(schemas: Shared.schemas)
        #expect(written.cells.values.contains { !$0.products.isEmpty })
        #expect(try reader.read(written.encoded(schemas: Shared.schemas)[...]) == written)
    }

    @Test(arguments: dates) func everyDateHasADayThatReadsBack(text: String) throws {
        let day = try #require(Instant(written: text)).day
        #expect(Day(day.description) == day)
    }

    @Test(arguments: names) func anAcceptanceReadsBack(text: String) throws {
        var acceptance = Acceptance(id: "0000a000", reason: "a" + text, date: Shared.now.day)
        acceptance.finding = "unknown-field " + text
        var file = AcceptanceFile()
        file.add(acceptance)
        #expect(try AcceptanceFile(parsing: file.text.utf8Bytes).acceptances == [acceptance])
    }

    /// Release 0.1.0 wrote it, from transactions that end after the year 9999 or began before the year 0.
    @Test func aHistoryWithDaysOutsideTheCalendarOpens() throws {
        let history = Workspace.fixtures.appending(path: "stored/history-1-far-dates.db").path
        let run = try Workspace().run("cp '\(history)' h.db; receiptwatch drift h.db --now 2026-11-21 --format json")
        #expect(try run.json["problems"] == [String]().json)
        #expect(try run.json["records"]?["total"]?.integer == 2)
    }
}
