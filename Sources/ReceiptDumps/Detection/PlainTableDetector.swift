import ReceiptWire

/// Finds the layout of a table that holds no receipts, by the names of its columns.
struct PlainTableDetector {
    let choice: ColumnChoice
    let sample: Sample

    /// Titles, or the statements of `pg_dump`, may come before the header.
    private static let mostRowsBeforeHeader: Int = 500

    init(choice: ColumnChoice, window: Window) {
        self.choice = choice
        sample = Sample(of: window, size: 1 << 20)
    }

    func layout() throws(DumpError) -> Layout {
        if let layout = jsonLayout ?? tableLayout { return layout }
        guard !sample.bytes.isBlank else {
            return Layout(framing: .lines, reader: PlainJSONReader(choice: choice, summary: "empty"))
        }
        let keys = choice.names.prefix(choice.keyCount).compactMap(\.first)
        throw DumpError("there is no column named \(keys.listed("or")); \(choice.advice)")
    }

    private var jsonLayout: Layout? {
        let start = sample.bytes.drop(while: \.isSpace)
        let isLines = Cell.text(start.prefix { $0 != .newline }).container?.kind == .object || start.isComment
        guard isLines || start.first == .openBracket || start.first == .openBrace else { return nil }
        let reader = PlainJSONReader(choice: choice, summary: isLines ? "JSON Lines" : "JSON")
        let layout = Layout(framing: isLines ? .lines : .jsonValues, reader: reader)
        let hasKey = sample.rows(layout.framing).contains { row in
            if case .cells(let cells) = reader.plainRow(row) { choice.hasKey(cells) } else { false }
        }
        return hasKey ? layout : nil
    }

    /// Under the separator that gives the header the most of the chosen columns, and then the most cells.
    private var tableLayout: Layout? {
        let lines = sample.rows(.lines).prefix(Self.mostRowsBeforeHeader)
        for row in lines {
            guard let names = CopyBlock.columns(ofStatement: row.bytes) else { continue }
            if let found = layout(CopyBlock.dialect, header: names.map(\.utf8Bytes), on: row.line, isCopyBlock: true) {
                return found.layout
            }
        }
        let quoting: CSVDialect.Quoting =
            sample.bytes.contains("\\\"") && !sample.bytes.contains("\"\"") ? .backslash : .doubled
        let found = TableDetector.separators.compactMap { separator in
            let dialect = CSVDialect(separator: separator, quoting: quoting)
            return lines.lazy.compactMap {
                layout(dialect, header: dialect.cells(of: $0.bytes).map(\.trimmed), on: $0.line)
            }.first
        }
        return found.max { $0.rank < $1.rank }?.layout
    }

    private func layout(_ dialect: CSVDialect, header: [Bytes], on line: Int, isCopyBlock: Bool = false)
        -> (layout: Layout, rank: (Int, Int))?
    {
        let places = choice.pick(from: header.enumerated().map { (name: $1, item: $0) })
        guard choice.hasKey(places) else { return nil }
        let reader = PlainTableReader(dialect: dialect, header: header, places: places, isCopyBlock: isCopyBlock)
        let layout = Layout(
            framing: .table(dialect), reader: reader, firstDataLine: line + 1, headerLine: line,
            isCopyBlock: isCopyBlock)
        return (layout, (places.count { $0 != nil }, header.count))
    }
}
