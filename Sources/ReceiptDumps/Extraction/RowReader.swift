import ReceiptWire

/// Takes a row apart. Readers hold no state, so any thread can read any row.
protocol RowReader: Sendable {
    /// The layout in a few words, for the report.
    var summary: String { get }

    /// Nil for a row that is no record, such as a log line without a receipt.
    func parts(of row: Row) -> RowParts?

    /// The row's plain values by the names that flags would give them.
    func columns(of row: Row) -> [(name: String, value: Bytes)]

    /// The cells of `DumpOptions.plainColumns`.
    func plainRow(_ row: Row) -> PlainRow.Content?
}

extension RowReader {
    func columns(of row: Row) -> [(name: String, value: Bytes)] { [] }
    func plainRow(_ row: Row) -> PlainRow.Content? { nil }
}

/// The receipts of one row, and the way to its other columns.
struct RowParts {
    let receipts: [Match]
    var damage: Record.Damage?
    /// The time that a log gives its entry.
    var time: Bytes?
    var column: (_ name: String) -> Cell? = { _ in nil }

    /// A column of one receipt: a member of its own list item if there is one, and otherwise of the row.
    func column(_ name: String, of receipt: Match) -> Cell? {
        guard let item = receipt.item else { return column(name) }
        let keys = DottedKey(dotted: name).keys
        let own = keys.indices.lazy.compactMap { Cell.value(item).matches(keys[$0...]).first }.first
        return own?.cell ?? column(name)
    }
}

/// A row that is one receipt and nothing else.
struct WholeRowReader: RowReader {
    let summary: String

    func parts(of row: Row) -> RowParts? { RowParts(receipts: [Match(cell: .text(row.bytes))]) }
}

extension Bytes {
    /// A remark, or the fence that a chat puts around what is pasted.
    var isComment: Bool { hasPrefix("# ") || hasPrefix("// ") || hasPrefix("```") }
}
