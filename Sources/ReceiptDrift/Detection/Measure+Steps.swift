import ReceiptFindings
import ReceiptProfile

/// A step, and the way of looking at a question that showed it.
typealias MeasuredStep = (measure: Measure, step: Step)

extension Measure {
    /// So many customers must have shown a thing before its going can be told from their leaving.
    private static let leastUsualCustomers: Int = 10

    func latestStep(by rule: StepRule, hasFixedBaseline: Bool, seriesCount: Int = 1) -> Step? {
        guard varies else { return nil }
        return StepSearch(shares, rule: rule, hasFixedBaseline: hasFixedBaseline, seriesCount: seriesCount).latestStep {
            window, baseline in
            let usual = entries(isHit: rule.isFall, where: baseline.contains)
            guard !rule.isFall || usual.distinctCustomers >= Self.leastUsualCustomers else { return 0 }
            let affected = entries(isHit: !rule.isFall, where: window.contains)
            guard isCountedAlike(usual, affected) || isLargeInRecords(by: rule, window: window, baseline: baseline)
            else { return 0 }
            return Double(affected.distinctCustomers) / Double(max(1, affected.reduce(0) { $0 + $1.customers }))
        }
    }

    /// Days of format 1 know only records. A share of those cannot be held against a share of customers.
    private func isCountedAlike(_ usual: [Series.Entry], _ affected: [Series.Entry]) -> Bool {
        Set((usual + affected).map(\.isIdentified)).count < 2
    }

    private func isLargeInRecords(by rule: StepRule, window: Range<Int>, baseline: Set<Int>) -> Bool {
        let shares = sharesOfRecords
        return rule.isLarge(
            from: baseline.reduce(Share.zero) { $0 + shares[$1] }.rate, to: shares[window].reduce(.zero, +).rate)
    }
}
