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

/// A row that is a receipt, or JSON with one somewhere inside.
struct JSONRowReader: RowReader {
    let finder: ReceiptFinder
    let container: String
    /// The keys of the sampled rows that held a receipt.
    let usualKeys: Set<String>

    var summary: String {
        let places = finder.paths.filter { !$0.keys.isEmpty }.map { "\"\($0)\"" }
        return container + (places.isEmpty ? "" : ", receipts in " + places.prefix(4).map(\.self).listed("and"))
    }

    func parts(of whole: Row) -> RowParts? {
        let row = whole.bytes
        guard !row.isComment else { return nil }
        guard let root = Cell.text(row).container else {
            // An item of a list of strings is a receipt in quotes that are no fault of anybody's.
            let string = row.first == .quote ? try? Document.json(row).root : nil
            return RowParts(receipts: [Match(cell: string.map(Cell.value) ?? .text(row))])
        }
        // Spark and others leave out a key whose value is null.
        let receipts = finder.receipts(in: .value(root)) ?? [Match(cell: isOfAnotherKind(root) ? .value(root) : .blank)]
        return RowParts(receipts: receipts) { name in
            guard name != Layout.signatureColumn else { return Self.signature(in: root) }
            return Cell.value(root)[dotted: name]
        }
    }

    /// The fields of a receipt are no columns.
    func columns(of row: Row) -> [(name: String, value: Bytes)] {
        func columns(of object: Value, under keys: [String]) -> [(name: String, value: Bytes)] {
            guard keys.count < 3, !finder.paths.contains(DottedKey(keys: keys)) else { return [] }
            return object.members.flatMap { key, value in
                let path = keys + [key.text]
                return Cell.value(value).scalar.map { [(path.joined(separator: "."), $0)] }
                    ?? columns(of: value, under: path)
            }
        }
        return Cell.text(row.bytes).container.map { columns(of: $0, under: []) } ?? []
    }

    /// A row whose keys are mostly new is some other provider's record, and not one whose receipt is null.
    private func isOfAnotherKind(_ row: Value) -> Bool {
        guard !finder.isToldWhere else { return false }
        let keys = row.keyNames
        return keys.count { !usualKeys.contains($0) } * 2 > keys.count
    }

    /// As in a table, the name may have a prefix: `receipt_signature`, `dataSignature`.
    private static func signature(in row: Value) -> Cell? {
        let prefixed = row.document.withTape { tape in
            tape.firstMember(of: row.index) { key in
                let ending = key.extracting(last: Layout.signatureColumn.utf8.count)
                return ending.isSpelled("signature") || ending.isSpelled("Signature")
            }
        }
        return prefixed.map { .value(row[Layout.signatureColumn] ?? Value(document: row.document, index: $0)) }
    }
}

extension Bytes {
    /// A remark, or the fence that a chat puts around what is pasted.
    var isComment: Bool { hasPrefix("# ") || hasPrefix("// ") || hasPrefix("```") }
}
