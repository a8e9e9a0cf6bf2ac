import ReceiptWire

extension Profile {
    /// A profile for each day. Undated records are in none.
    package var byDay: [Day: Profile] {
        cells.reduce(into: [:]) { days, entry in
            if let day = entry.key.day { days[day, default: Profile()].cells[entry.key] = entry.value }
        }
    }

    package var days: Set<Day> { Set(cells.keys.compactMap(\.day)) }

    package func newestDay(today: Day) -> Day? { days.newest(today: today) }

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

extension Profile {
    /// How many days slices and amounts are judged over: eight usual weeks, and two in which a change can show.
    package static let daysOfDetails: Int = 70

    /// As a history gives it, so that dumps and their history are judged alike.
    package func withoutOldDetails(today: Day) -> Profile {
        guard let start = newestDay(today: today)?.advanced(by: 1 - Self.daysOfDetails) else { return self }
        var old = keeping { $0.day.map { $0 < start } == true }
        old.removeDetails()
        return Profile(cells: cells.merging(old.cells) { _, stripped in stripped })
    }

    package mutating func removeDetails() {
        for index in cells.indices {
            cells.values[index].slices = [:]
            cells.values[index].amounts = [:]
        }
    }

    /// Keeps the products that may still count on `day` or later: those that came, were bought or expire since then.
    package mutating func removeProducts(endedBefore day: Day?) {
        for index in cells.indices {
            guard let day else {
                cells.values[index].products = [:]
                cells.values[index].payments = [:]
                continue
            }
            guard let own = cells.keys[index].day, own < day else { continue }
            cells.values[index].payments = [:]
            cells.values[index].products = cells.values[index].products.filter {
                later($0.value.latestPurchase, $0.value.latestExpiry).map { $0 >= day } == true
            }
        }
    }
}

extension Set<Day> {
    /// The newest, less days that only a wrong clock can have given.
    package func newest(today: Day) -> Day? { lazy.filter { $0 <= today.advanced(by: 1) }.max() ?? self.max() }
}
