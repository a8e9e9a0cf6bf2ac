import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// A receipt that a search has found.
struct Hit {
    enum Form {
        /// Text in a store's envelope, or what is left of it.
        case text
        /// A purchase and its signature under the usual keys.
        case signedPair
        case json(Family)
    }

    var path: DottedKey = DottedKey()
    var match: Match
    let result: ProbeResult
    var form: Form = .text
    /// If it counts for a whole wrapper, how many of the last keys of `path` lie inside that.
    var keysInsideWrapper: Int?

    /// Whether it counts in place of whatever is at `other`.
    func standsFor(_ other: DottedKey) -> Bool {
        keysInsideWrapper.map { other.keys.starts(with: path.keys.dropLast($0)) } ?? false
    }

    fileprivate func under(_ keys: [String]) -> Hit {
        var hit = self
        hit.path.keys.insert(contentsOf: keys, at: 0)
        return hit
    }

    /// Whether it is a store's signed text, or has its signature with it.
    var isSigned: Bool { if case .json = form { match.signature != nil } else { true } }

    fileprivate func signed(by signature: Bytes?) -> Hit {
        var hit = self
        hit.match.signature = signature ?? match.signature
        return hit
    }

    fileprivate var standingForWrapper: Hit {
        var hit = self
        hit.keysInsideWrapper = path.keys.count
        return hit
    }

    /// Whether it is JSON of a family whose signature comes beside it.
    fileprivate var takesSignature: Bool {
        if case .json(let family) = form { family.hasDetachedSignature } else { false }
    }

    /// Whether it is a purchase's text, which alone can be verified, or comes with its signature.
    fileprivate var isOriginalPurchase: Bool {
        if case .signedPair = form { true } else { takesSignature && match.cell.bytes != nil }
    }
}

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
                self.hits(in: .value(value), item: match.item, depth: depth + 1).map { $0.under([key.text]) }
            }
        }
        func settled(_ found: [Hit]) -> [Hit] {
            withSignature(withoutCopies(found, of: match.item), from: object, of: match.item)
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

    /// A signature can only be given to a purchase that is alone in its object.
    private func withSignature(_ hits: [Hit], from object: Value, of item: Value?) -> [Hit] {
        let purchases = hits.indices.filter { hits[$0].takesSignature && hits[$0].match.isIn(item) }
        guard purchases.count == 1, let place = purchases.first, hits[place].match.signature == nil else { return hits }
        var signed = hits
        signed[place].match.signature = SignatureSearch.signature(
            in: object, holdsPurchase: hits[place].path.keys.count == 1)
        return signed
    }
}

extension Match {
    fileprivate func isIn(_ listItem: Value?) -> Bool {
        item?.index == listItem?.index && item?.document === listItem?.document
    }
}

extension [Hit] {
    /// The weight of the best hit in one row.
    var weight: Int { map(\.result.rawValue).max() ?? 0 }

    /// The hits that could be read, or the damaged ones if there are no others.
    var best: [Hit] { contains { $0.result > .damaged } ? filter { $0.result > .damaged } : self }
}
