import ReceiptFindings
import ReceiptProfile

/// Finds the one type, product, storefront or segment that a step is confined to.
struct ConfinementSearch {
    struct Result {
        let confinement: Evidence.Confinement
        /// Among the customers there.
        let affected: Share
        fileprivate let gStatistic: Double
    }

    /// The others need so many customers to show that they are not affected.
    private static let leastSample: Int = 20

    private let usual: Share
    /// By dimension and name. Hits are the affected.
    private var shares: [String: [String: Share]] = [:]
    /// Of dimensions that explain a step equally well, the first is the broadest.
    private var dimensions: [String] = []

    /// - Parameters:
    ///   - measure: All the records among which the step could have been.
    ///   - slots: Those of the step.
    ///   - isFall: Whether the affected are the misses.
    ///   - types: What the fields of a subgroup say of its sort, such as `type Consumable`.
    init(
        in measure: Measure, during slots: Range<Int>, isFall: Bool,
        types: (Subgroup) -> [Evidence.Confinement] = { _ in [] }
    ) {
        let before = measure.shares[..<slots.lowerBound].reduce(.zero, +)
        usual = isFall ? before.inverted : before
        for answer in measure.answers {
            let isAffected = answer.isHit != isFall
            let types = types(answer.series.subgroup)
            for entry in answer.series.entries where slots.contains(entry.slot) {
                for type in types { add(entry.customers, isAffected: isAffected, to: type.name, of: type.dimension) }
                for (slice, tally) in entry.slices {
                    add(tally.customers, isAffected: isAffected, to: slice.name, of: slice.dimension.rawValue)
                }
            }
        }
        let ofSlices = TrafficSlice.Dimension.allCases.map(\.rawValue)
        dimensions = shares.keys.filter { !ofSlices.contains($0) }.sorted() + ofSlices
    }

    private mutating func add(_ customers: Int, isAffected: Bool, to name: String, of dimension: String) {
        shares[dimension, default: [:]][name, default: .zero] += Share(isAffected ? customers : 0, of: customers)
    }

    var result: Result? {
        let candidates = dimensions.compactMap(candidate)
        let best = candidates.map(\.gStatistic).max() ?? 0
        return candidates.first { $0.gStatistic >= 0.8 * best }
    }

    /// The worst of a dimension, if it differs clearly from the others and those are as they always were.
    private func candidate(in dimension: String) -> Result? {
        func excess(_ share: Share) -> Double { Double(share.hits) - usual.rate * Double(share.trials) }
        guard let all = shares[dimension],
            let (name, worst) = all.max(by: { (excess($0.value), $1.key) < (excess($1.value), $0.key) })
        else { return nil }
        let others = all.values.reduce(.zero, +) - worst
        let areOthersAffected =
            excess(others) > excess(worst) / 20 && others.gStatistic(against: usual) >= Share.significantG / 3
        let gStatistic = worst.gStatistic(against: others)
        guard others.trials >= Self.leastSample, !areOthersAffected, worst.rate > others.rate,
            gStatistic >= Share.significantG / 2
        else { return nil }
        return Result(
            confinement: Evidence.Confinement(dimension: dimension, name: name), affected: worst, gStatistic: gStatistic
        )
    }
}
