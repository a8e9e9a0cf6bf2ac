import Foundation
import ReceiptFindings

/// Walks through the days as they came, and compares the latest few with the ordinary days before them.
///
/// The days of a step never join the ordinary ones, so an outage cannot become its own baseline.
struct StepSearch {
    static let week: Int = 7
    static let leastBaseline: Int = 30
    /// By how many customers a step must differ from what was expected.
    static let leastDifference: Int = 5
    /// The same, if they are most of the customers.
    static let leastMajority: Int = 3
    private static let longestWindow: Int = 28
    static let longestBaseline: Int = 56

    /// The share of a window's evidence that is left when each of its customers counts once, over all its days.
    typealias Weighing = (_ window: Range<Int>, _ baseline: Set<Int>) -> Double

    private let rule: StepRule
    private let hasFixedBaseline: Bool
    private let leastG: Double
    private let slotCount: Int
    /// The slots that have any trials, and their shares.
    private let slots: [Int]
    private let shares: [Share]
    /// Positions in `slots`, and the running sums of their shares.
    private var ordinary: [Int] = []
    private var sums: [Share] = [.zero]

    /// - Parameters:
    ///   - all: A share for each slot.
    ///   - rule: How large a step must be.
    ///   - hasFixedBaseline: Whether the first slot is the whole baseline.
    ///   - seriesCount: How many series are searched for the same thing. Among many, chance alone gives a larger step.
    init(_ all: [Share], rule: StepRule, hasFixedBaseline: Bool, seriesCount: Int = 1) {
        // The time before something first came says nothing about whether it has gone.
        let start = rule.isFall && !hasFixedBaseline ? all.firstIndex { $0.hits > 0 } ?? all.count : 0
        slots = (start..<all.count).filter { all[$0].trials > 0 || (hasFixedBaseline && $0 == 0) }
        shares = slots.map { all[$0] }
        slotCount = all.count
        leastG = Share.significantG + 2 * log(Double(seriesCount))
        self.rule = rule
        self.hasFixedBaseline = hasFixedBaseline
    }

    /// Nothing that is found later changes when a step began, so its date is the same on every morning.
    consuming func latestStep(weighing: Weighing) -> Step? {
        var latest: (step: Step, end: Int)?
        var position = 0
        var runLength = 0
        while position < shares.count {
            ordinary.append(position)
            sums.append(shares[position] + (sums.last ?? .zero))
            runLength += 1
            guard
                let length = lengthOfStep(
                    atMost: hasFixedBaseline ? runLength : min(runLength, Self.longestWindow), weighing: weighing)
            else {
                position += 1
                continue
            }
            let start = position + 1 - length
            let before = baseline(beforeLast: length).share
            let end = end(ofStep: start...position, from: before)
            // What returns within a week is one step that comes and goes.
            let earlier = latest.flatMap { start - $0.end <= Self.week ? $0.step : nil }
            let step = Step(
                slots: (earlier?.slots.lowerBound ?? slots[start])..<(end < slots.count ? slots[end] : slotCount),
                noticed: earlier?.noticed ?? slots[position], lastNoticed: slots[position],
                before: earlier?.before ?? before,
                after: shares[start..<end].reduce(earlier?.after ?? .zero, +),
                isOver: slots.count - end >= (earlier == nil ? 1 : Self.week), isRepeat: latest != nil)
            latest = (step, end)
            ordinary.removeLast(length)
            sums.removeLast(length)
            position = end
            runLength = 0
        }
        return latest?.step
    }

    /// Of the windows that end on the latest day and are a step, the clearest.
    private func lengthOfStep(atMost longest: Int, weighing: Weighing) -> Int? {
        var candidates: [Int] = []
        for length in 1...longest where isStep(ofLast: length, weight: 1) { candidates.append(length) }
        return candidates.sorted { gStatistic(ofLast: $0) > gStatistic(ofLast: $1) }.first { length in
            let window = slots[ordinary[ordinary.count - length]]..<slots[ordinary[ordinary.count - 1]] + 1
            let usual = Set(baseline(beforeLast: length).days.map { slots[ordinary[$0]] })
            return isStep(ofLast: length, weight: weighing(window, usual))
        }
    }

    private func baseline(beforeLast length: Int) -> (share: Share, days: Range<Int>) {
        let end = hasFixedBaseline ? min(1, ordinary.count - length) : ordinary.count - length
        let days = max(0, end - Self.longestBaseline)..<end
        return (sums[days.upperBound] - sums[days.lowerBound], days)
    }

    private func window(ofLast length: Int) -> Share { sums[ordinary.count] - sums[ordinary.count - length] }

    private func gStatistic(ofLast length: Int) -> Double {
        window(ofLast: length).gStatistic(against: baseline(beforeLast: length).share)
    }

    private func isStep(ofLast length: Int, weight: Double) -> Bool {
        let (before, days) = baseline(beforeLast: length)
        var after = window(ofLast: length)
        guard before.trials >= Self.leastBaseline, rule.isLarge(from: before.rate, to: after.rate),
            hasFixedBaseline || days.count >= rule.leastDays(at: before.rate)
        else { return false }
        if rule == .silence, !hasFixedBaseline {
            // A flood of other records is no reason to expect more of this one.
            let usualTrials = 1.1 * Double(before.trials) * Double(length) / Double(days.count)
            after.trials = max(after.hits, Int(min(Double(after.trials), usualTrials)))
        }
        let difference = abs(Double(after.hits) - before.rate * Double(after.trials)) * weight
        let isMajority = abs(after.rate - before.rate) > 0.5
        let evidence = after.gStatistic(against: before) * weight
        return difference.rounded() >= Double(isMajority ? Self.leastMajority : Self.leastDifference)
            && evidence >= leastG
            && evidence >= leastG * dispersion(of: days, around: before.rate)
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
