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
            var low = 0
            var high = changes.count
            while low < high {
                let middle = (low + high) / 2
                if changes[middle].at <= instant { low = middle + 1 } else { high = middle }
            }
            let isInTable = low > 0 && low < changes.count
            return isInTable ? changes[low - 1].secondsFromGMT : zone?.secondsFromGMT(for: instant.date)
        }
    }
}
