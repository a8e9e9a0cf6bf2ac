import ReceiptFindings

/// A stretch of slots in which a share stood apart from what came before.
struct Step {
    let slots: Range<Int>
    /// The slot on which there was enough evidence.
    let noticed: Int
    let before: Share
    let after: Share
    let isOver: Bool
    let isRepeat: Bool

    var gStatistic: Double { after.gStatistic(against: before) }
}

/// Walks through the days as they came, and compares the latest few with the ordinary days before them.
///
/// The days of a step never join the ordinary ones, so an outage cannot become its own baseline.
struct StepSearch {
    static let week: Int = 7
    static let leastBaseline: Int = 30
    /// By how many records a step must differ from what was expected.
    static let leastDifference: Int = 5
    private static let longestWindow: Int = 28
    private static let longestBaseline: Int = 56

    private let rule: StepRule
    private let hasFixedBaseline: Bool
    private let slotCount: Int
    /// The slots that have any trials, and their shares.
    private let slots: [Int]
    private let shares: [Share]
    /// Positions in `slots`, and the running sums of their shares.
    private var ordinary: [Int] = []
    private var sums: [Share] = [.zero]

    private init(_ all: [Share], rule: StepRule, hasFixedBaseline: Bool) {
        // The time before something first came says nothing about whether it has gone.
        let start = rule.isFall && !hasFixedBaseline ? all.firstIndex { $0.hits > 0 } ?? all.count : 0
        slots = (start..<all.count).filter { all[$0].trials > 0 || (hasFixedBaseline && $0 == 0) }
        shares = slots.map { all[$0] }
        slotCount = all.count
        self.rule = rule
        self.hasFixedBaseline = hasFixedBaseline
    }

    static func latestStep(in shares: [Share], by rule: StepRule, hasFixedBaseline: Bool) -> Step? {
        var search = StepSearch(shares, rule: rule, hasFixedBaseline: hasFixedBaseline)
        return search.run()
    }

    private mutating func run() -> Step? {
        var latest: Step?
        var position = 0
        var runLength = 0
        while position < shares.count {
            ordinary.append(position)
            sums.append(shares[position] + (sums.last ?? .zero))
            runLength += 1
            let lengths = 1...(hasFixedBaseline ? runLength : min(runLength, Self.longestWindow))
            guard let length = lengths.filter(isStep).max(by: { gStatistic(ofLast: $0) < gStatistic(ofLast: $1) })
            else {
                position += 1
                continue
            }
            let end = end(ofStep: position + 1 - length...position, from: baseline(beforeLast: length).share)
            // The week after it was noticed pins down its first day better than the day of noticing could.
            let weekAfter = shares[position + 1..<min(end, position + 1 + Self.week)].reduce(.zero, +)
            let refined =
                lengths.max { gStatistic(ofLast: $0, and: weekAfter) < gStatistic(ofLast: $1, and: weekAfter) }
                ?? length
            let start = position + 1 - refined
            latest = Step(
                slots: slots[start]..<(end < slots.count ? slots[end] : slotCount), noticed: slots[position],
                before: baseline(beforeLast: refined).share, after: shares[start..<end].reduce(.zero, +),
                isOver: end < slots.count, isRepeat: latest != nil)
            ordinary.removeLast(refined)
            sums.removeLast(refined)
            position = end
            runLength = 0
        }
        return latest
    }

    private func baseline(beforeLast length: Int) -> (share: Share, days: Range<Int>) {
        let end = hasFixedBaseline ? min(1, ordinary.count - length) : ordinary.count - length
        let days = max(0, end - Self.longestBaseline)..<end
        return (sums[days.upperBound] - sums[days.lowerBound], days)
    }

    private func window(ofLast length: Int) -> Share { sums[ordinary.count] - sums[ordinary.count - length] }

    private func gStatistic(ofLast length: Int, and weekAfter: Share = .zero) -> Double {
        (window(ofLast: length) + weekAfter).gStatistic(against: baseline(beforeLast: length).share)
    }

    private func isStep(ofLast length: Int) -> Bool {
        let (before, days) = baseline(beforeLast: length)
        var after = window(ofLast: length)
        guard before.trials >= Self.leastBaseline, rule.isLarge(from: before.rate, to: after.rate),
            hasFixedBaseline || days.count >= rule.leastDays(at: before.rate)
        else { return false }
        if rule == .silence, !hasFixedBaseline {
            // A flood of other records is no reason to expect more of this one.
            after.trials = max(after.hits, min(after.trials, before.trials * length * 3 / (days.count * 2)))
        }
        let difference = abs(Double(after.hits) - before.rate * Double(after.trials))
        return difference.rounded() >= Double(Self.leastDifference)
            && after.gStatistic(against: before) >= Share.significantG * dispersion(of: days, around: before.rate)
    }

    /// How many times more the days vary than chance alone would make them, as they do with weekends and bursts.
    private func dispersion(of days: Range<Int>, around rate: Double) -> Double {
        guard days.count > 1, rate > 0, rate < 1 else { return 1 }
        let squares = days.reduce(0.0) { total, day in
            let share = shares[ordinary[day]]
            let error = Double(share.hits) - rate * Double(share.trials)
            return total + error * error / (rate * (1 - rate) * Double(share.trials))
        }
        return max(1, squares / Double(days.count - 1))
    }

    /// The first position at which the share is clearly back, or the end.
    private func end(ofStep first: ClosedRange<Int>, from before: Share) -> Int {
        var whole = shares[first].reduce(.zero, +)
        for last in first.upperBound + 1..<shares.count {
            whole += shares[last]
            var tail = Share.zero
            var best = (position: shares.count, gStatistic: Share.significantG / 2)
            for start in (max(first.upperBound + 1, last - Self.longestBaseline)...last).reversed() {
                tail += shares[start]
                let body = whole - tail
                guard !rule.isLarge(from: before.rate, to: tail.rate), (tail.rate > body.rate) == rule.isFall else {
                    continue
                }
                let gStatistic = tail.gStatistic(against: body)
                if gStatistic > best.gStatistic { best = (start, gStatistic) }
            }
            if best.position < shares.count { return best.position }
        }
        return shares.count
    }
}
