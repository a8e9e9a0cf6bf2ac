import Foundation
import ReceiptWire

/// What to expect of a day, from the ordinary days before it.
struct UsualVolume {
    typealias Count = (day: Day, count: Double)

    /// Days differ by some percent however large the app, so a short quiet spell must not set the standard.
    private static let leastRelativeNoise: Double = 0.07
    private static let leastDispersion: Double = 1.2
    private static let recentDays: Int = 28

    /// That of a typical day.
    let level: Double
    /// How many times more the days fall short than chance alone would make them.
    private(set) var dispersion: Double = 1
    /// For each day of the week. Only one that is clearly quieter than the rest differs from `level`.
    private let weekdays: [Double]
    private let days: [Count]

    init(_ days: [Count]) {
        let counts = days.map(\.count)
        let level = Array(counts.suffix(Self.recentDays)).typical
        self.level = level
        self.days = days
        weekdays = (0..<StepSearch.week).map { weekday in
            let own = days.filter { Self.weekday(of: $0.day) == weekday }.map(\.count)
            return !own.isEmpty && own.typical < level - 2 * (level / Double(own.count)).squareRoot()
                ? own.typical : level
        }
        // Bursts say nothing of how low a day can be, so only shortfalls count, each twice.
        let shortfalls = days.suffix(Self.recentDays).map { day, count in
            let expected = expected(on: day)
            return count < expected ? 2 * (expected - count) * (expected - count) / expected : 0
        }
        dispersion = max(
            shortfalls.mean, Self.leastDispersion + level * Self.leastRelativeNoise * Self.leastRelativeNoise)
    }

    func expected(on day: Day) -> Double { weekdays[Self.weekday(of: day)] }

    /// The weakest run of so many days, as a share of what was expected. After a campaign, volume falls back to that.
    func weakestShare(ofDays length: Int) -> Double {
        let shares = stride(from: 0, through: days.count - length, by: 1).compactMap { start -> Double? in
            let run = days[start..<start + length]
            let expected = run.reduce(0) { $0 + self.expected(on: $1.day) }
            return expected > 0 ? run.reduce(0) { $0 + $1.count } / expected : nil
        }
        return shares.min() ?? 1
    }

    /// How strongly a count speaks against what was expected. It is a G statistic, as that of shares is.
    func evidence(of count: Double, against expected: Double) -> Double {
        guard expected > 0 else { return 0 }
        return 2 * ((count > 0 ? count * log(count / expected) : 0) - count + expected) / dispersion
    }

    private static func weekday(of day: Day) -> Int {
        (day.number % StepSearch.week + StepSearch.week) % StepSearch.week
    }
}
