import ReceiptFormats
import ReceiptWire

/// A log entry with receipts somewhere in it.
///
/// Its columns are the keys of its envelope, the `key=value` pairs of its text, and `timestamp`.
struct LogReader: RowReader {
    private let form: LogForm
    private let search: TextSearch
    /// The key that holds the receipt, or that it follows, if the user named one.
    private let key: String?

    init(_ form: LogForm, key: String?, probe: ReceiptProbe) {
        self.form = form
        self.key = key
        search = TextSearch(receipts: ReceiptSearch(probe: probe))
    }

    var summary: String {
        switch form {
        case .plainLines: "log lines"
        case .jsonLines, .jsonValues: "log entries in JSON"
        case .table: "log entries in CSV"
        }
    }

    func parts(of row: Row) -> RowParts? {
        guard let entry = row.logEntry, let hits = hits(in: entry).nonEmpty else { return nil }
        return RowParts(receipts: hits.map(\.match), time: entry.time) { name in
            entry.field(name) ?? Self.column(name, in: entry.text).map(Cell.text)
        }
    }

    /// An envelope's time needs no flag.
    func columns(of row: Row) -> [(name: String, value: Bytes)] {
        guard let entry = row.logEntry, entry.time == nil, let time = Self.leadingTime(of: entry.text) else {
            return []
        }
        return [("timestamp", time)]
    }

    func hits(in entry: LogEntry) -> [Hit] {
        guard let key else { return hits(anywhereIn: entry) }
        if let cell = entry.field(key) {
            return cell.bytes.map(search.hits)?.nonEmpty ?? search.receipts.hits(in: cell)
        }
        guard let value = Self.text(after: key, in: entry.text) else { return [] }
        let xml = value.drop { $0 == .quote }.first == .lessThan ? CallbackSearch.bodies(in: value).first : nil
        let json = value.first == .openBrace ? ObjectLiteral(starting: value).map { value.prefix($0.length) } : nil
        let word = Match(cell: (xml ?? json ?? Self.column(key, in: entry.text)).map(Cell.text) ?? .blank)
        return [search.hits(in: value).first ?? Hit(match: word, result: .unrelated)]
    }

    /// A service may parse the JSON of a message into fields. So beside a message with receipts, only other signed
    /// ones count.
    private func hits(anywhereIn entry: LogEntry) -> [Hit] {
        let inText = search.hits(in: entry.text)
        guard let fields = entry.fields else { return inText }
        let texts = Set(inText.compactMap(\.match.cell.bytes))
        let inFields = search.receipts.hits(in: .value(fields)).filter { hit in
            guard !inText.isEmpty else { return true }
            let isInText =
                hit.match.cell.bytes.map(texts.contains) == true
                || LogEntry.textKeys.contains { hit.path.keys.starts(with: $0.keys) }
            return hit.isSigned && !isInText
        }
        return inText + inFields
    }

    private static func text(after key: String, in line: Bytes) -> Bytes? {
        var rest = line
        while let found = rest.firstRange(of: key) {
            rest = line[found.upperBound...]
            let isWholeWord = line[..<found.lowerBound].last.map { !$0.isAlphanumeric && $0 != .underscore } ?? true
            let tail = rest.drop { $0 == .quote }
            if isWholeWord, tail.first == .equals || tail.first == .colon {
                return tail.dropFirst(tail.hasPrefix("=>") ? 2 : 1).drop { $0 == .space }
            }
        }
        return nil
    }

    private static func column(_ name: String, in line: Bytes) -> Bytes? {
        guard let value = text(after: name, in: line) else { return name == "timestamp" ? leadingTime(of: line) : nil }
        if value.first == .quote { return value.dropFirst().prefix { $0 != .quote } }
        return value.prefix { !$0.isSpace && $0 != .comma && $0 != .closeBrace }
    }

    /// The longest run of the line's first words that is a time.
    private static func leadingTime(of line: Bytes) -> Bytes? {
        let start = line.prefix(64).drop { $0 == .openBracket }.prefix { $0 != .closeBracket }
        let words = start.split(separator: .space).prefix(5)
        return words.reversed().lazy.map { start[..<$0.endIndex] }.first { ArrivalTime($0) != nil }
    }
}

extension LogEntry {
    fileprivate func field(_ name: String) -> Cell? {
        fields.flatMap { Cell.value($0)[dotted: name] }
    }
}
