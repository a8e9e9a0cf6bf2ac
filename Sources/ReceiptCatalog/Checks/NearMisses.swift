import ReceiptWire

/// Finds, for an id that matches nothing, the one that was probably meant.
struct NearMisses {
    private let byFolded: [String: String]
    /// By what is left of each id after one or more of its leading dotted parts.
    private let bySuffix: [String: String]
    private let spelled: [(id: String, bytes: [UInt8])]

    /// Beyond so many pairs the two sides are simply different catalogs, and edit distances would take minutes.
    private static let mostPairs: Int = 1_000_000

    init(among candidates: Set<String>, askers: Int) {
        let ids = askers == 0 ? [] : candidates.sorted()
        byFolded = Dictionary(ids.map { ($0.folded, $0) }) { first, _ in first }
        bySuffix = Dictionary(ids.flatMap { id in Self.suffixes(of: id).map { ($0, id) } }) { first, _ in first }
        spelled = ids.count * askers <= Self.mostPairs ? ids.map { ($0, Array($0.lowercased().utf8)) } : []
    }

    /// A bundle id has at least two parts, so `pro.monthly` and `monthly` are not each other's near miss.
    private static func suffixes(of id: String) -> [String] {
        let parts = id.split(separator: ".")
        return parts.indices.dropFirst(2).map { parts[$0...].joined().folded }
    }

    func suggestion(for id: String) -> String? {
        let found =
            byFolded[id.folded] ?? bySuffix[id.folded] ?? Self.suffixes(of: id).lazy.compactMap { byFolded[$0] }.first
            ?? nearest(to: id)
        return found == id ? nil : found
    }

    private func nearest(to id: String) -> String? {
        let typed = Array(id.lowercased().utf8)
        let scored = spelled.compactMap { candidate -> (distance: Int, id: String)? in
            guard abs(candidate.bytes.count - typed.count) <= 2 else { return nil }
            let head = zip(typed, candidate.bytes).prefix(while: ==).count
            let tail = zip(typed[head...].reversed(), candidate.bytes[head...].reversed()).prefix(while: ==).count
            let own = typed[head...].dropLast(tail)
            let other = candidate.bytes[head...].dropLast(tail)
            // `coins.100` and `coins.500` are two products, not a slip.
            guard own.count <= 12, !(own + other).allSatisfy(\.isDigit) else { return nil }
            let distance = String.editDistance(Array(own), Array(other))
            return distance <= (typed.count < 8 ? 1 : 2) ? (distance, candidate.id) : nil
        }
        return scored.min(by: <)?.id
    }
}
