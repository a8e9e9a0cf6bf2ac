import ReceiptFormats
import ReceiptWire

/// Tries a sample as a table, and finds its header and its column of receipts.
struct TableDetector {
    let sample: Sample
    let options: DumpOptions
    let probe: ReceiptProbe

    /// Hive separates cells with U+0001.
    static let separators: [UInt8] = [CSVDialect.noSeparator, .comma, .tab, .semicolon, .pipe, 0x01]
    /// Over a single column, a first line is only taken for a header if it says so. Otherwise it is a bad record.
    private static let headerWords: [String] = [
        "receipt", "payload", "data", "body", "jws", "transaction", "notification", "response", "value", "token",
        "json",
    ]

    var csvCandidates: [Candidate] {
        let hasEscapedQuotes = sample.bytes.contains("\\\"")
        let used = Self.separators.filter { $0 == CSVDialect.noSeparator || sample.bytes.position(of: $0) != nil }
        return used.flatMap { separator in
            (hasEscapedQuotes ? [.doubled, .backslash] : [.doubled]).map {
                candidate(CSVDialect(separator: separator, quoting: $0))
            }
        }
    }

    var oneColumnCandidate: Candidate { candidate(CSVDialect(separator: CSVDialect.noSeparator)) }

    /// Nil unless the sample has backslashes, and all of them start escapes that PostgreSQL writes.
    var copyCandidate: Candidate? {
        // pg_dump puts psql commands, which start with a backslash too, around its tables.
        if CopyBlock.opens(in: sample.bytes) { return candidate(CopyBlock.dialect) }
        var rest = sample.bytes
        while let found = rest.position(of: .backslash) {
            guard rest[(found + 1)...].first.map("\\Nbfnrtv.".utf8.contains) ?? true else { return nil }
            rest = rest[found...].dropFirst(2)
        }
        return rest.count < sample.bytes.count ? candidate(CopyBlock.dialect) : nil
    }

    private struct SampledRow {
        let line: Int
        let cells: [Bytes]
        /// For each cell.
        let hits: [[Hit]]

        var weight: Int { hits.map(\.weight).max() ?? 0 }
        var header: TableHeader { TableHeader(names: cells.map(\.trimmed.text)) }
    }

    private func candidate(_ dialect: CSVDialect) -> Candidate {
        let search = ReceiptSearch(probe: probe)
        let rows = sample.rows(.table(dialect)).filter { $0.damage == nil }.map { row in
            let cells = dialect.cells(of: row.bytes)
            return SampledRow(line: row.line, cells: cells, hits: cells.map { search.hits(in: .text($0)) })
        }
        let found = rows.reduce(0) { $0 + $1.weight }
        let header = header(among: rows)
        let hasNamedColumn = options.column.flatMap { Int($0) == nil ? header?.names.locate($0) : nil } != nil
        let bonus = hasNamedColumn ? ProbeResult.repairable.rawValue : header != nil ? 1 : 0
        return Candidate(score: found + bonus) { () throws(DumpError) in try layout(dialect, rows: rows, header: header)
        }
    }

    private typealias Header = (names: TableHeader, line: Int, isCopyBlock: Bool)

    /// Of the rows before the first receipt, the fullest that is all names. Those before it are titles.
    private func header(among rows: [SampledRow]) -> Header? {
        let leading = rows.prefix { $0.weight == 0 }.prefix(200)
        for row in leading.reversed() {
            if let names = CopyBlock.columns(ofStatement: row.cells[0]) {
                return (TableHeader(names: names), row.line, true)
            }
        }
        if let name = options.column, Int(name) == nil,
            let row = leading.first(where: { $0.header.locate(name) != nil })
        {
            return (row.header, row.line, false)
        }
        guard let first = rows.first(where: { $0.weight > 0 }),
            let column = first.hits.firstIndex(where: { !$0.isEmpty })
        else { return headerWithoutReceipts(among: rows) }
        let plausible = leading.filter { row in
            guard column < row.cells.count, Cell.text(row.cells[column]).scalar != nil else { return false }
            let name = row.header.names[column].lowercased()
            let isTelling =
                first.cells.count > 1 ? row.cells.count > 1 : Self.headerWords.contains(where: name.contains)
            return isTelling && row.cells.allSatisfy { $0.isBlank || Self.isName($0.trimmed) }
        }
        let fullest = plausible.max {
            ($0.cells.count { !$0.isBlank }, $0.line) < ($1.cells.count { !$0.isBlank }, $1.line)
        }
        return fullest.map { ($0.header, $0.line, false) }
    }

    /// A partition may have no rows, or only nulls. Its header then has to speak for itself.
    private func headerWithoutReceipts(among rows: [SampledRow]) -> Header? {
        guard let first = rows.first, first.cells.count > 1, first.cells.allSatisfy({ Self.isName($0.trimmed) }),
            rows.allSatisfy({ $0.cells.count == first.cells.count }), Self.tellingColumn(in: first.header) != nil
        else { return nil }
        return (first.header, first.line, false)
    }

    private static func tellingColumn(in header: TableHeader) -> Int? {
        headerWords.lazy.compactMap { word in header.names.lastIndex { $0.lowercased().contains(word) } }.first
    }

    private static func isName(_ text: Bytes) -> Bool {
        guard let first = text.first, !first.isDigit, !"<[{*".utf8.contains(first) else { return false }
        return text.count <= 80 && !text.dropFirst().contains(UInt8(ascii: "@"))
    }

    private func layout(_ dialect: CSVDialect, rows: [SampledRow], header found: Header?) throws(DumpError) -> Layout {
        let header = found?.names ?? TableHeader()
        let width = rows.map(\.cells.count).max() ?? 0
        func locate(_ name: String, flag: String) throws(DumpError) -> (column: Int, inside: DottedKey) {
            if let place = header.locate(name), place.column < width { return place }
            guard header.names.isEmpty else { throw .noColumn(name, flag: flag, among: header.names) }
            throw DumpError("there is no header, so \(flag) needs a column's number, from 1 to \(width)")
        }
        let named = try options.column.map { name throws(DumpError) in try locate(name, flag: "--column") }
        let column = if let named { named.column } else { try receiptColumn(rows, header: header) }
        var finder = ReceiptFinder(probe: probe)
        if let named, !named.inside.keys.isEmpty {
            finder.paths = [named.inside]
            finder.isToldWhere = true
        } else {
            let name = header.names.indices.contains(column) ? header.names[column].maskedAsHeading : String(column + 1)
            try finder.learn(from: rows.filter { column < $0.hits.count }.map { $0.hits[column] }, column: name)
        }
        var sideColumns: [String: (column: Int, inside: DottedKey)] = [:]
        sideColumns[Layout.signatureColumn] =
            header.locate(Layout.signatureColumn)
            ?? header.names.first { $0.lowercased().hasSuffix("signature") }.flatMap(header.locate)
        for (flag, name) in options.sideColumns { sideColumns[name] = try locate(name, flag: flag) }

        let reader = TableReader(
            dialect: dialect, header: header, receiptColumn: column, isToldColumn: named != nil, finder: finder,
            namedColumns: sideColumns,
            isCopyBlock: found?.isCopyBlock ?? false)
        let firstFullRow = rows.first { $0.weight > 0 || $0.cells.count { !$0.isBlank } > 1 || width == 1 }
        return Layout(
            framing: .table(dialect), reader: reader,
            firstDataLine: found.map { $0.line + 1 } ?? firstFullRow?.line ?? 1, headerLine: found?.line,
            isCopyBlock: found?.isCopyBlock ?? false)
    }

    /// A stray row whose cells have slipped sideways does not make a second column of receipts.
    private func receiptColumn(_ rows: [SampledRow], header: TableHeader) throws(DumpError) -> Int {
        let widths = Dictionary(grouping: rows.filter { $0.weight > 0 }, by: \.cells.count)
        let regular = widths.max { ($0.value.count, -$0.key) < ($1.value.count, -$1.key) }?.value ?? []
        let weights = (regular.first?.cells.indices ?? 0..<0).map { column in regular.map { $0.hits[column].weight } }
        let readable = weights.indices.filter { weights[$0].contains { $0 > ProbeResult.damaged.rawValue } }
        guard readable.count <= 1 else { throw .ambiguous(readable.map { "column " + header.label(of: $0) }) }
        return readable.first ?? weights.indices.max { weights[$0].reduce(0, +) < weights[$1].reduce(0, +) }
            ?? Self.tellingColumn(in: header) ?? 0
    }
}
