import ReceiptFindings
import ReceiptProfile

/// Looks at a question for each segment, storefront and product on its own.
extension Detector {
    /// A segment is a new release only if a week passed without it, and it has since become so much of the traffic.
    private static let leastShareOfRelease: Double = 0.05

    /// The earliest step of any slice. A new release has no past of its own, so it is compared with all that came before.
    func stepInSlices(of measure: Measure, by rule: StepRule) -> MeasuredStep? {
        guard measure.varies, let (firstSlot, slices) = Self.sharesOfSlices(in: measure, isFall: rule.isFall) else {
            return nil
        }
        let overall = Array(measure.shares[firstSlot...])
        let hasFixedBaseline = observations.hasFixedBaseline && firstSlot == 0
        let found = slices.sorted { $0.key.description < $1.key.description }.compactMap {
            slice, own -> MeasuredStep? in
            let release = slice.dimension == .segment ? start(ofRelease: own, among: overall) : 0
            // Narrowing the measure takes far longer than this first look.
            let search = StepSearch(
                Array(overall[..<release]) + own[release...], rule: rule, hasFixedBaseline: hasFixedBaseline,
                seriesCount: slices.count)
            guard search.latestStep(weighing: { _, _ in 1 }) != nil else { return nil }
            let narrowed = measure.within(slice, from: release == 0 ? 0 : firstSlot + release)
            return narrowed.latestStep(
                by: rule, hasFixedBaseline: observations.hasFixedBaseline, seriesCount: slices.count
            )
            .map { (narrowed, $0) }
        }
        return found.min { $0.step.precedes($1.step) }
    }

    /// The place of a segment's first day if it is a new release, and otherwise 0.
    private func start(ofRelease own: [Share], among overall: [Share]) -> Int {
        guard let first = own.firstIndex(where: { $0.trials > 0 }),
            first >= (observations.hasFixedBaseline ? 1 : StepSearch.week)
        else { return 0 }
        let isLarge = own.indices.contains {
            own[$0].trials >= StepSearch.leastDifference
                && Double(own[$0].trials) >= Self.leastShareOfRelease * Double(overall[$0].trials)
        }
        return isLarge ? first : 0
    }

    /// The shares from the first slot that has slices, of those slices that have enough affected customers for a step.
    private static func sharesOfSlices(in measure: Measure, isFall: Bool) -> (
        firstSlot: Int, slices: [TrafficSlice: [Share]]
    )? {
        let sliced = measure.answers.flatMap { answer in
            answer.series.entries.filter { !$0.slices.isEmpty }.map { (isHit: answer.isHit, entry: $0) }
        }
        guard let firstSlot = sliced.map(\.entry.slot).min() else { return nil }
        var affected: [TrafficSlice: Int] = [:]
        for (isHit, entry) in sliced where isHit != isFall {
            for (slice, tally) in entry.slices { affected[slice, default: 0] += tally.customers }
        }
        let none = [Share](repeating: .zero, count: measure.slotCount - firstSlot)
        var slices = affected.compactMapValues { $0 >= StepSearch.leastMajority ? none : nil }
        guard !slices.isEmpty else { return nil }
        for (isHit, entry) in sliced {
            for (slice, tally) in entry.slices {
                guard let index = slices.index(forKey: slice) else { continue }
                let customers = tally.customers(among: entry.customers)
                slices.values[index][entry.slot - firstSlot] += Share(isHit ? customers : 0, of: customers)
            }
        }
        return (firstSlot, slices)
    }
}
