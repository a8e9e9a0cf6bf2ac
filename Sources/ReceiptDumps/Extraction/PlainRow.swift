import ReceiptWire

/// A row of a table that holds no receipts, such as a ledger.
package struct PlainRow {
    package enum Content {
        /// For each chosen column: nil if the row has none, and no bytes for a null.
        case cells([Bytes?])
        /// It is cut off, or is not of the table's format.
        case damaged
    }

    package let line: Int
    package let item: Int?
    package let content: Content
}

struct PlainTableReader: RowReader {
    let dialect: CSVDialect
    let header: [Bytes]
    /// For each chosen column, its place in the header.
    let places: [Int?]
    /// Whether the rows stand between SQL statements, as in the output of `pg_dump`.
    let isCopyBlock: Bool

    var summary: String { dialect.name }

    func parts(of row: Row) -> RowParts? { nil }

    func plainRow(_ row: Row) -> PlainRow.Content? {
        let cells = dialect.cells(of: row.bytes)
        let isHeader = cells.elementsEqual(header) { $0.trimmed == $1 }
        guard !isHeader, !row.bytes.isTableDecoration(cells: cells) else { return nil }
        guard cells.count >= header.count, cells.dropFirst(header.count).allSatisfy(\.isBlank) else {
            return isCopyBlock ? nil : .damaged
        }
        return .cells(places.map { $0.map { Cell.text(cells[$0]).scalar ?? [] } })
    }
}

struct PlainJSONReader: RowReader {
    let choice: ColumnChoice
    let summary: String

    func parts(of row: Row) -> RowParts? { nil }

    func plainRow(_ row: Row) -> PlainRow.Content? {
        guard !row.bytes.isComment else { return nil }
        guard let object = Cell.text(row.bytes).container, object.kind == .object else { return .damaged }
        var cells = choice.pick(from: object.members.lazy.map { (name: $0.key.bytes, item: Cell.value($0.value)) })
        for (column, names) in choice.names.enumerated() where cells[column] == nil {
            guard let path = names.first, path.utf8.contains(.dot) else { continue }
            cells[column] = Cell.value(object)[dotted: path]
        }
        return .cells(cells.map { $0.map { $0.scalar ?? [] } })
    }
}
