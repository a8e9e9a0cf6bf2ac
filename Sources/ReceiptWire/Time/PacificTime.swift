import Foundation

/// The zone by whose clocks Apple spells dates and counts periods.
package enum PacificTime {
    private static let zone: TimeZone? = TimeZone(identifier: "America/Los_Angeles")

    /// Each change of the clocks from 2008 to 2040. Asking the zone for every date of every receipt would be too slow.
    private static let changes: [(at: Instant, secondsFromGMT: Int)] = {
        guard let zone else { return [] }
        let dates = sequence(first: Day(number: 13_879).start.date) { zone.nextDaylightSavingTimeTransition(after: $0) }
        return dates.prefix(66).map { (Instant($0), zone.secondsFromGMT(for: $0)) }
    }()

    /// Nil on a machine that does not know the zone.
    package static func secondsFromGMT(at instant: Instant) -> Int? {
        changes.withView { changes in
            guard changes.count > 1, changes[0].at <= instant, instant < changes[changes.count - 1].at else {
                return zone?.secondsFromGMT(for: instant.date)
            }
            // The clocks change twice a year, so this is at most a step or two away.
            let halfYears = (instant.milliseconds - changes[0].at.milliseconds) / (183 * Instant.millisecondsPerDay)
            var place = min(Int(halfYears), changes.count - 1)
            while instant < changes[place].at { place -= 1 }
            while changes[place + 1].at <= instant { place += 1 }
            return changes[place].secondsFromGMT
        }
    }
}
