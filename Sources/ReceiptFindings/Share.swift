import Foundation

/// So many out of so many.
package struct Share: Equatable, Sendable, AdditiveArithmetic {
    package static let zero: Share = Share(0, of: 0)

    /// The G statistic that chance gives about once in a million tries.
    package static let significantG: Double = 22

    package var hits: Int
    package var trials: Int

    package init(_ hits: Int, of trials: Int) {
        self.hits = hits
        self.trials = trials
    }

    package var rate: Double { trials > 0 ? min(1, Double(hits) / Double(trials)) : 0 }
    package var misses: Int { trials - hits }
    /// The share of the others.
    package var inverted: Share { Share(misses, of: trials) }

    /// How strongly two samples speak against a common rate: the G statistic, which chance spreads as χ² with one degree.
    package func gStatistic(against other: Share) -> Double {
        2 * (logLikelihood + other.logLikelihood - (self + other).logLikelihood)
    }

    private var logLikelihood: Double {
        func term(_ count: Int) -> Double { count > 0 ? Double(count) * log(Double(count) / Double(trials)) : 0 }
        return term(hits) + term(misses)
    }

    package static func + (left: Share, right: Share) -> Share {
        Share(left.hits + right.hits, of: left.trials + right.trials)
    }
    package static func - (left: Share, right: Share) -> Share {
        Share(left.hits - right.hits, of: left.trials - right.trials)
    }
}

extension Double {
    /// A share as a percentage that never rounds to none or all.
    package var percent: String {
        if self > 0, self < 0.001 { return "under 0.1%" }
        if self < 1, self > 0.999 { return "over 99.9%" }
        let tenths = Int((self * 1000).rounded())
        return "\(tenths / 10)" + (tenths % 10 == 0 ? "" : ".\(tenths % 10)") + "%"
    }
}
