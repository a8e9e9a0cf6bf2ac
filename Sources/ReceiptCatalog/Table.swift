import ReceiptConfig
import ReceiptWire

/// A CSV file as a spreadsheet or database client saves it.
struct Table {
    private typealias Row = (line: Int, cells: [Bytes])

    private let header: [String]
    private let body: [Row]

    private static let separators: [UInt8] = [.comma, .semicolon, .tab, .pipe]
    private static let mostTitleRows: Int = 50

    /// Nil unless, under some separator, one of the first rows is a header. `isHeader` is given its folded names.
    init?(_ text: Bytes, isHeader: ([String]) -> Bool) throws(TreeError) {
        let lines = text.split(separator: .newline, maxSplits: Self.mostTitleRows, omittingEmptySubsequences: false)
            .prefix(Self.mostTitleRows)
        let candidates = Self.separators.map { CSVDialect(separator: $0) }.compactMap { dialect in
            let found = lines.lazy.map { (start: $0.startIndex, cells: dialect.cells(of: $0)) }.first {
                isHeader($0.cells.map(\.text.folded))
            }
            return found.map { (dialect: dialect, start: $0.start, width: $0.cells.count) }
        }
        guard let best = candidates.max(by: { $0.width < $1.width }) else { return nil }
        let rows = try Self.rows(
            of: text[best.start...], in: best.dialect, firstLine: text[..<best.start].occurrences(of: .newline) + 1)
        let names = rows.first?.cells ?? []
        // Space around a value is part of it, unless the header shows that the whole table is padded.
        let isPadded = best.dialect.separator == .pipe || names.contains { $0.first == .space }
        header = names.map(\.trimmed.text)
        body = rows.dropFirst().filter { !Self.isDecoration($0.cells) && $0.cells != names }.map {
            ($0, isPadded ? $1.map(\.trimmed) : $1)
        }
        if let long = body.first(where: { $0.cells.dropFirst(names.count).contains { !$0.isBlank } }) {
            throw TreeError(
                line: long.line, "this row has more cells than the header; quote a value that has the separator in it")
        }
    }

    private static func rows(of text: Bytes, in dialect: CSVDialect, firstLine: Int) throws(TreeError) -> [Row] {
        var rest = text
        var line = firstLine
        var rows: [Row] = []
        while !rest.isEmpty {
            let end: Int
            switch dialect.endOfRow(in: rest) {
            case .at(let index): end = index
            case .endOfText: end = rest.endIndex
            case .insideQuotes, .strayQuote: throw TreeError(line: line, "this row opens a quote and does not close it")
            }
            let row = rest[..<end]
            rows.append((line, dialect.cells(of: row.dropLast(row.reversed().prefix { $0 == .carriageReturn }.count))))
            line += row.occurrences(of: .newline) + 1
            rest = rest[end...].dropFirst()
        }
        return rows
    }

    /// A blank row, a comment, a row of sums, or what psql and Markdown draw around a table.
    private static func isDecoration(_ cells: [Bytes]) -> Bool {
        let first = cells[0].trimmed
        return cells.allSatisfy { $0.allSatisfy { "-+: \t\r\u{1A}".utf8.contains($0) } } || first.hasPrefix("#")
            || first.hasPrefix("```") || ["Total", "TOTAL", "Grand Total"].contains(first.text)
            || (first.hasPrefix("(") && (first.hasSuffix(" rows)") || first.hasSuffix(" row)")))
    }

    /// Each row as a map from the header's names. Blank cells are left out.
    func rows(naming name: (String) -> String = { $0 }) -> [Tree] {
        let keys = header.map(name)
        return body.map { line, cells in
            let entries = zip(keys, cells).filter { !$1.isBlank }.map {
                Tree.Entry(key: $0, line: line, value: Tree(.scalar($1.text), line: line))
            }
            return Tree(.map(entries), line: line)
        }
    }
}
