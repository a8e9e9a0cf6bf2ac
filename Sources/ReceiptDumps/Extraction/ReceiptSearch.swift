import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Looks for receipts everywhere in a cell, by their content. What lies inside a receipt is not looked at.
struct ReceiptSearch: Sendable {
    let probe: ReceiptProbe

    /// JSON inside strings could otherwise go on for ever.
    private static let deepestSearch: Int = Limits.nesting

    func hits(in cell: Cell, item: Value? = nil, depth: Int = 0) -> [Hit] {
        guard depth < Self.deepestSearch else { return [] }
        guard let container = cell.container else {
            let result = cell.bytes.map(probe.result(forText:)) ?? .unrelated
            return result == .unrelated ? [] : [Hit(match: Match(cell: cell, item: item), result: result)]
        }
        if container.kind == .array {
            return container.elements.flatMap { hits(in: .value($0), item: $0, depth: depth + 1) }
        }
        // The cell is kept unparsed, since a signature covers its exact text.
        return hits(inObject: container, at: Match(cell: cell, item: item), depth: depth)
    }

    /// Each member is searched at most once, or objects inside objects would take exponential time.
    private func hits(inObject object: Value, at match: Match, depth: Int) -> [Hit] {
        func hits(amongMembers isSearched: (_ key: Value) -> Bool = { _ in true }) -> [Hit] {
            object.members.filter { isSearched($0.key) }.flatMap { key, value in
                self.hits(in: .value(value), item: match.item, depth: depth + 1).map { $0.under(key.text, of: object) }
            }
        }
        func settled(_ found: [Hit]) -> [Hit] {
            withSignatures(withoutCopies(found, of: match.item), from: object, of: match.item)
        }
        let wrapper = probe.contents(ofWrapper: object)
        let inWrapper = wrapper.map { _ in hits() }
        if let wrapper, let named = inWrapper?.filter({ $0.path.keys.starts(with: wrapper.keys) }).nonEmpty {
            return settled(named.map { $0.standingForWrapper.signed(by: wrapper.signature) })
        }
        guard let own = probe.result(forObject: object) else {
            guard !probe.isSignedPair(object) else { return [Hit(match: match, result: .sound, form: .signedPair)] }
            return settled(inWrapper ?? hits())
        }
        let itself = Hit(match: match, result: .sound, form: .json(own.family))
        guard own.isSurelyReceipt else { return settled(inWrapper ?? hits()).nonEmpty ?? [itself] }
        guard own.hasForeignMembers else { return [itself] }
        // Some clients add the signed text to its own decoded fields.
        let foreign = inWrapper ?? hits { own.family.member(of: own.family.root, named: $0) == nil }
        let originals = foreign.filter { isOriginal($0, of: own.family) }
        return settled(originals.map(\.standingForWrapper)).nonEmpty ?? [itself]
    }

    private func isOriginal(_ hit: Hit, of family: Family) -> Bool {
        family.hasDetachedSignature ? hit.isOriginalPurchase : signedFamilies(of: hit).contains(family.name)
    }

    private func signedFamilies(of hit: Hit) -> [String] {
        guard case .text = hit.form, let text = hit.match.cell.bytes else { return [] }
        return probe.families(signedIn: text)
    }

    /// One object may hold a receipt twice, or signed and decoded. The items of a list in it are receipts of their own.
    private func withoutCopies(_ hits: [Hit], of item: Value?) -> [Hit] {
        let own = hits.filter { $0.match.isIn(item) }
        guard own.count > 1 else { return hits }
        let signed = Set(own.flatMap(signedFamilies))
        let hasOriginalPurchase = own.contains(where: \.isOriginalPurchase)
        var texts: Set<Bytes> = []
        // Of equal texts, one that has its signature is kept.
        let kept = (own.filter { $0.match.signature != nil } + own.filter { $0.match.signature == nil }).filter { hit in
            if let text = hit.match.cell.bytes, !texts.insert(text).inserted { return false }
            guard case .json(let family) = hit.form else { return true }
            return hit.takesSignature ? hit.isOriginalPurchase || !hasOriginalPurchase : !signed.contains(family.name)
        }
        guard kept.count < own.count else { return hits }
        return kept.map(\.standingForWrapper) + hits.filter { !$0.match.isIn(item) }
    }

    private func withSignatures(_ hits: [Hit], from object: Value, of item: Value?) -> [Hit] {
        let unsigned = hits.indices.filter { hits[$0].lacksSignature }
        guard let first = unsigned.first else { return hits }
        let isAloneInObject = unsigned.count == 1 && hits[first].match.isIn(item) && hits[first].path.keys.count == 1
        let named =
            isAloneInObject && hits.count(where: \.takesSignature) == 1
            ? SignatureSearch.namedSignature(in: object) : nil
        return hits.signed(by: named.map { [$0] } ?? SignatureSearch.signatures(in: object))
    }
}

extension Match {
    fileprivate func isIn(_ listItem: Value?) -> Bool {
        item?.index == listItem?.index && item?.document === listItem?.document
    }
}
