import ReceiptFindings
import ReceiptWire

/// A stretch of days on which far less came than on the ordinary days before it.
struct Fall {
    /// Positions among the days that were searched.
    let positions: Range<Int>
    let noticed: Int
    let baseline: [Int]
    let usual: UsualVolume
    let isOver: Bool
    /// False if it is only over because it has become usual.
    let hasRecovered: Bool
    let isRepeat: Bool
}

/// Walks through the days as they came, as `StepSearch` does, but on counts instead of shares.
struct FallSearch {
    /// `docs/detection.md` states these figures.
    enum Depth {
        /// To under a twentieth.
        case stop
        /// To two thirds, and well below the weakest days before it.
        case slump
        /// To two thirds, as a slow decline also does.
        case decline

        fileprivate var mostKept: Double { self == .stop ? 0.05 : 2 / 3 }
        fileprivate var leastRecovered: Double { self == .stop ? 0.25 : 0.8 }
        fileprivate var leastBaseline: Int { (self == .stop ? 1 : 2) * StepSearch.week }
        /// One weak day may be a holiday.
        fileprivate var shortestWindow: Int { self == .stop ? 1 : 2 }
    }

    /// After so many days a lower volume is the usual one, so that a further fall can be seen. A stop never is.
    static let daysUntilUsual: Int = 28
    private static let longestWindow: Int = 14

    /// Of customers, on whole days.
    let days: [UsualVolume.Count]
    /// The records of the same days. They must fall too, or the customers are only being counted in another way.
    let records: [Double]
    /// The records of all other families on the same days.
    let others: [Double]
    let depth: Depth

    var latestFall: Fall? {
        var latest: Fall?
        var ordinary: [Int] = []
        // For each of `ordinary`, what was usual before it.
        var usual: [UsualVolume?] = []
        var runLength = 0
        var position = 0
        while position < days.count {
            let baseline = ordinary.suffix(StepSearch.longestBaseline)
            usual.append(baseline.count < depth.leastBaseline ? nil : UsualVolume(baseline.map { days[$0] }))
            ordinary.append(position)
            runLength += 1
            position += 1
            let candidates = stride(from: depth.shortestWindow, through: min(runLength, Self.longestWindow), by: 1)
                .compactMap { length in
                    usual[ordinary.count - length].flatMap { usual in
                        evidence(ofFallIn: position - length..<position, from: usual).map {
                            (length: length, usual: usual, evidence: $0)
                        }
                    }
                }
            guard let best = candidates.max(by: { $0.evidence < $1.evidence }) else { continue }
            let window = position - best.length..<position
            let before = Array(ordinary.dropLast(best.length).suffix(StepSearch.longestBaseline))
            guard recordsFall(in: window, from: before) else { continue }

            let recovery = recovery(after: window, to: best.usual, from: before)
            let limit =
                depth == .stop ? days.count : min(days.count, max(position, window.lowerBound + Self.daysUntilUsual))
            let end = min(recovery ?? limit, limit)
            // What returns within a week is one fall.
            let earlier = latest.flatMap {
                window.lowerBound - $0.positions.upperBound <= StepSearch.week && $0.hasRecovered ? $0 : nil
            }
            latest = Fall(
                positions: (earlier?.positions ?? window).lowerBound..<end, noticed: earlier?.noticed ?? position - 1,
                baseline: earlier?.baseline ?? before, usual: earlier?.usual ?? best.usual, isOver: end < days.count,
                hasRecovered: end == recovery, isRepeat: latest != nil)
            ordinary.removeLast(best.length)
            usual.removeLast(best.length)
            if end < days.count, end != recovery {
                ordinary = Array(window.lowerBound..<end)
                usual = ordinary.map { _ in nil }
            }
            position = end
            runLength = 0
        }
        return latest
    }

    private func totals(in window: Range<Int>, by usual: UsualVolume) -> (count: Double, expected: Double) {
        days[window].reduce((0, 0)) { ($0.0 + $1.count, $0.1 + usual.expected(on: $1.day)) }
    }

    private func evidence(ofFallIn window: Range<Int>, from usual: UsualVolume) -> Double? {
        let (count, expected) = totals(in: window, by: usual)
        guard count < depth.mostKept * expected else { return nil }
        if depth == .slump, count / expected > 0.8 * usual.weakestShare(ofDays: min(window.count, StepSearch.week)) {
            return nil
        }
        let evidence = usual.evidence(of: count, against: expected)
        return evidence >= Share.significantG ? evidence : nil
    }

    private func recordsFall(in window: Range<Int>, from baseline: [Int]) -> Bool {
        let usual = UsualVolume(baseline.map { (days[$0].day, records[$0]) })
        return records[window].reduce(0, +) <= 0.8 * window.reduce(0) { $0 + usual.expected(on: days[$1].day) }
    }

    /// The first position from which the volume is clearly back. A few days on which everything is busy do not show that.
    private func recovery(after window: Range<Int>, to usual: UsualVolume, from baseline: [Int]) -> Int? {
        let usualOthers = max(1, baseline.suffix(Self.daysUntilUsual).map { others[$0] }.typical)
        let fallen = totals(in: window, by: usual)
        let share = max(0.02, fallen.count / fallen.expected)
        for last in window.upperBound..<days.count {
            let tails = (max(window.upperBound, last + 1 - StepSearch.week)...last).compactMap {
                start -> (start: Int, evidence: Double)? in
                let (count, expected) = totals(in: start..<last + 1, by: usual)
                let evidence = usual.evidence(of: count, against: share * expected)
                let riseOfOthers =
                    last + 1 - start < StepSearch.week ? max(1, Array(others[start...last]).mean / usualOthers) : 1
                return count >= depth.leastRecovered * expected * riseOfOthers && evidence >= Share.significantG / 2
                    ? (start, evidence) : nil
            }
            if let best = tails.max(by: { $0.evidence < $1.evidence }) { return best.start }
        }
        return nil
    }
}
