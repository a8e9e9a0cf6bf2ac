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

    func under(_ key: String, of object: Value) -> Hit {
        var hit = self
        if path.keys.isEmpty, key == Match.pubSubDataKey { hit.match = match.withID(ofMessage: object) }
        hit.path.keys.insert(key, at: 0)
        return hit
    }

    /// Whether it is a store's signed text, or has its signature with it.
    var isSigned: Bool { if case .json = form { match.signature != nil } else { true } }

    func signed(by signature: Bytes?) -> Hit {
        var hit = self
        hit.match.signature = signature ?? match.signature
        return hit
    }

    var standingForWrapper: Hit {
        var hit = self
        hit.keysInsideWrapper = path.keys.count
        return hit
    }

    /// Whether it is JSON of a family whose signature comes beside it.
    var takesSignature: Bool {
        if case .json(let family) = form { family.hasDetachedSignature } else { false }
    }

    var lacksSignature: Bool { takesSignature && match.signature == nil }

    /// Whether it is a purchase's text, which alone can be verified, or comes with its signature.
    var isOriginalPurchase: Bool {
        if case .signedPair = form { true } else { takesSignature && match.cell.bytes != nil }
    }
}

extension [Hit] {
    /// The purchases without a signature take the unused ones in order, if there are just as many of each.
    func signed(by signatures: [Bytes]) -> [Hit] {
        let used = Set(compactMap(\.match.signature))
        let unused = signatures.filter { !used.contains($0) }
        let unsigned = indices.filter { self[$0].lacksSignature }
        // A row may have its one signature twice.
        let isRepeated = unsigned.count == 1 && Set(unused).count == 1
        guard unsigned.count == unused.count || isRepeated else { return self }
        var signed = self
        for (place, signature) in zip(unsigned, unused) { signed[place].match.signature = signature }
        return signed
    }

    /// The weight of the best hit in one row.
    var weight: Int { map(\.result.rawValue).max() ?? 0 }

    /// The hits that could be read, or the damaged ones if there are no others.
    var best: [Hit] { contains { $0.result > .damaged } ? filter { $0.result > .damaged } : self }
}
