import ReceiptFormats
import ReceiptWire

/// Takes the receipts from a JSON row or a table's cell, where the user or the start of the dump said that they are.
struct ReceiptFinder: Sendable {
    let search: ReceiptSearch
    var paths: [DottedKey] = [DottedKey()]
    var isToldWhere: Bool = false
    /// Whether what the user named holds its receipt further in.
    var looksInside: Bool = false

    init(probe: ReceiptProbe) { search = ReceiptSearch(probe: probe) }

    /// The receipts of `cell`, or else what stands in their place. Nil if the cell has no such place.
    func receipts(in cell: Cell) -> [Match]? {
        if paths.contains(where: { isEmptyPage(cell, listingAt: $0) }) { return [] }
        if paths.count > 1 {
            let hits = search.hits(in: cell)
            let expected = hits.filter { paths.contains($0.path) }
            if !hits.isEmpty { return (expected.isEmpty ? hits : expected).map(\.match) }
        }
        if let matches = receiptsOfWholeRow(cell) { return matches }
        for path in paths.count == 1 ? paths : paths.sorted(by: { $0.keys.count > $1.keys.count }) {
            let matches = cell.matches(path.keys[...])
            guard matches.contains(where: { $0.cell.scalar != nil || $0.cell.bytes == nil }) else { continue }
            guard !path.keys.isEmpty else { return matches }
            return plainReceipts(matches, in: cell) ?? receipts(in: cell, at: path, inPlaceOf: matches)
        }
        // The usual place is empty, but rows may have moved their receipts since the start of the dump.
        let elsewhere = isToldWhere || paths.count > 1 ? [] : search.hits(in: cell)
        if !elsewhere.isEmpty { return elsewhere.map(\.match) }
        if let text = paths.lazy.compactMap({ text(in: cell, onTheWayTo: $0) }).first { return [text] }
        return paths.contains { !cell.matches($0.keys[...]).isEmpty } ? [Match(cell: .blank)] : nil
    }

    /// An error page may stand in place of the whole body that should have held the receipt.
    private func text(in cell: Cell, onTheWayTo path: DottedKey) -> Match? {
        path.keys.indices.dropFirst().lazy.compactMap { cell.matches(path.keys[..<$0]).first }.first {
            $0.cell.scalar != nil && $0.cell.container == nil
        }
    }

    /// A dump that starts with bare receipts may go on with rows that hold theirs under a key.
    private func receiptsOfWholeRow(_ cell: Cell) -> [Match]? {
        guard !isToldWhere, paths.count == 1, paths[0].keys.isEmpty, case .value(let row) = cell, row.kind == .object
        else { return nil }
        if let recognized = search.probe.recognized(row) { return [Match(cell: cell, recognized: recognized)] }
        return search.hits(in: cell).filter { $0.result > .damaged }.map(\.match).nonEmpty
    }

    /// What is in the usual place, if the row need not be searched. It must be if it may have a signature for that, or
    /// a signed text of which that is a copy.
    private func plainReceipts(_ matches: [Match], in cell: Cell) -> [Match]? {
        guard !matches.allSatisfy({ $0.cell.bytes?.startsLikeSignedDocument == true }) else { return matches }
        guard !looksInside, case .value(let row) = cell else { return nil }
        var recognized = matches
        var cluesInMatches = 0
        for place in matches.indices {
            guard case .value(let value) = matches[place].cell else { continue }
            if value.kind == .object {
                guard let object = search.probe.recognized(value) else { return nil }
                recognized[place].recognized = object
            }
            // A list of strings may hold a purchase and then its signature.
            if value.document === row.document, value.isContainer || matches.count == 1 {
                cluesInMatches += SignatureSearch.clues(in: value)
            }
        }
        return SignatureSearch.clues(in: row) > cluesInMatches ? nil : recognized
    }

    /// What a search of the whole row finds at `path`, or in the wrapper around it. What it cannot read stays as it was.
    private func receipts(in cell: Cell, at path: DottedKey, inPlaceOf matches: [Match]) -> [Match] {
        let hits = search.hits(in: cell).filter { hit in
            hit.path.keys.starts(with: path.keys) || (!isToldWhere && hit.standsFor(path))
        }
        guard matches.count > 1 else { return hits.map(\.match).nonEmpty ?? matches }
        let byItem = Dictionary(grouping: hits.map(\.match), by: \.placeOfItem)
        let signatures = Set(hits.compactMap(\.match.signature))
        return matches.filter { $0.cell.bytes.map(signatures.contains) != true }.flatMap {
            byItem[$0.placeOfItem] ?? [$0]
        }
    }

    /// Google leaves an empty list out of its page. The other rows have shown that this is such a page.
    private func isEmptyPage(_ cell: Cell, listingAt path: DottedKey) -> Bool {
        guard path.keys.last == VoidedPage.listKey,
            let page = cell.matches(path.keys.dropLast()).first?.cell.container, page.kind == .object
        else { return false }
        return VoidedPage.keys.isSuperset(of: page.keyNames) && page[VoidedPage.listKey]?.isEmpty != false
    }
}
