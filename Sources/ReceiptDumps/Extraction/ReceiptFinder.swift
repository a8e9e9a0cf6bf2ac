import ReceiptFormats
import ReceiptWire

/// Finds the receipts in a JSON row, or in a table's cell.
struct ReceiptFinder: Sendable {
    struct Hit {
        var path: DottedKey = DottedKey()
        let match: Match
        let result: ProbeResult
    }

    let probe: ReceiptProbe
    /// Where the user said that receipts are, or where the start of the dump had them.
    var paths: [DottedKey] = [DottedKey()]
    var isToldWhere: Bool = false

    /// JSON inside strings could otherwise go on for ever.
    private static let deepestSearch: Int = Limits.nesting

    /// Looks everywhere. What lies inside a receipt is not looked at.
    func search(_ cell: Cell, item: Value? = nil, depth: Int = 0) -> [Hit] {
        guard depth < Self.deepestSearch else { return [] }
        guard let container = cell.container else {
            let result = cell.bytes.map(probe.result(forText:)) ?? .unrelated
            return result == .unrelated ? [] : [Hit(match: Match(cell: cell, item: item), result: result)]
        }
        if container.kind == .array {
            return container.elements.flatMap { search(.value($0), item: $0, depth: depth + 1) }
        }
        let objectResult = probe.result(forObject: container)
        // The cell is kept unparsed, since a signature covers its exact text.
        let itself = [Hit(match: Match(cell: cell, item: item), result: .sound)]
        if objectResult == .receipt { return itself }
        let inside = container.members.flatMap { key, value in
            search(.value(value), item: item, depth: depth + 1).map { hit in
                Hit(path: DottedKey(keys: [key.text] + hit.path.keys), match: hit.match, result: hit.result)
            }
        }
        return inside.isEmpty && objectResult == .receiptOrRow ? itself : inside
    }

    /// The receipts of `cell`, or else what stands in their place. Nil if the cell has no such place.
    func receipts(in cell: Cell) -> [Match]? {
        if paths.count > 1 {
            let hits = search(cell)
            let expected = hits.filter { paths.contains($0.path) }
            if !hits.isEmpty { return (expected.isEmpty ? hits : expected).map(\.match) }
        }
        if let matches = receiptsOfWholeRow(cell) { return matches }
        for path in paths.count == 1 ? paths : paths.sorted(by: { $0.keys.count > $1.keys.count }) {
            let matches = cell.matches(path.keys[...])
            if matches.contains(where: { $0.cell.scalar != nil || $0.cell.bytes == nil }) { return matches }
        }
        // The usual place is empty, but rows may have moved their receipts since the start of the dump.
        let elsewhere = isToldWhere || paths.count > 1 ? [] : search(cell)
        if !elsewhere.isEmpty { return elsewhere.map(\.match) }
        return paths.contains { !cell.matches($0.keys[...]).isEmpty } ? [Match(cell: .blank)] : nil
    }

    /// A dump that starts with bare receipts may go on with rows that hold theirs under a key.
    private func receiptsOfWholeRow(_ cell: Cell) -> [Match]? {
        guard !isToldWhere, paths.count == 1, paths[0].keys.isEmpty, case .value(let row) = cell, row.kind == .object
        else { return nil }
        if let recognized = probe.recognized(row) { return [Match(cell: cell, recognized: recognized)] }
        return search(cell).filter { $0.result > .damaged }.map(\.match).nonEmpty
    }
}
