import ReceiptWire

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
