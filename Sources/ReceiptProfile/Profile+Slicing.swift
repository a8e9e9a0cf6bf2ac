import ReceiptWire

extension Profile {
    /// A profile for each day. Undated records are in none.
    package var byDay: [Day: Profile] {
        cells.reduce(into: [:]) { days, entry in
            if let day = entry.key.day { days[day, default: Profile()].cells[entry.key] = entry.value }
        }
    }

    package var days: Set<Day> { Set(cells.keys.compactMap(\.day)) }

    /// The newest day with records, less days that only a wrong clock can have given.
    package func newestDay(today: Day) -> Day? {
        let days = days
        return days.filter { $0 <= today.advanced(by: 1) }.max() ?? days.max()
    }

    /// From the first day with records to the newest.
    package func period(today: Day) -> ClosedRange<Day>? {
        guard let first = days.min(), let last = newestDay(today: today) else { return nil }
        return first...last
    }

    package func keeping(_ isKept: (CellKey) -> Bool) -> Profile { Profile(cells: cells.filter { isKept($0.key) }) }

    /// The records that say what the store sent on their day: believable, and signed shortly before they arrived.
    package var current: Profile { keeping { $0.isBelievable && !$0.isStale } }

    /// The current records of production, or of the sandbox where there are no others.
    package var production: Profile {
        let current = current
        let production = current.keeping(\.isProduction)
        return production.cells.isEmpty ? current : production
    }
}
