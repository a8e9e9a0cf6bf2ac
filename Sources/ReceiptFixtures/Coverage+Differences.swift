import ReceiptFindings
import ReceiptProfile
import ReceiptWire

extension Coverage {
    private static let mostSuggestions: Int = 5
    /// Only the commonest shapes are tried as the next fixture, since each is weighed against all the others.
    private static let mostCandidates: Int = 50

    /// `differences` has one for each variant of production, the commonest first.
    init(of differences: [Difference], naming id: (Feature) -> String) {
        let total = differences.reduce(0) { $0 + $1.variant.records.count }
        var open = differences.filter { !$0.features.isEmpty }
        func weight(closedBy features: Set<Feature>) -> Int {
            open.reduce(0) { $0 + ($1.features.allSatisfy(features.contains) ? $1.variant.records.count : 0) }
        }
        self.init(share: Share(total - open.reduce(0) { $0 + $1.variant.records.count }, of: total).rate)
        while suggestions.count < Self.mostSuggestions {
            let gains = open.prefix(Self.mostCandidates).map { ($0, weight(closedBy: Set($0.features))) }
            guard let (best, gain) = gains.max(by: { $0.1 < $1.1 }) else { break }
            let named = best.features.valuesFirst
            let words = named.prefix(3).map(\.words) + (named.count > 3 ? ["\(named.count - 3) more"] : [])
            suggestions.append(
                Suggestion(
                    family: best.variant.family, shows: words.listed("and"), gain: Share(gain, of: total).rate,
                    finding: id(named[0]), example: best.variant.records.example))
            open = open.map { $0.keeping { !best.features.contains($0) } }
                .filter { !$0.features.isEmpty }
        }
    }
}
