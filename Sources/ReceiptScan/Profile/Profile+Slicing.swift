import ReceiptFindings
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
    package func newestDay(today: Day) -> Day? { Self.newest(of: days, today: today) }

    private static func newest(of days: Set<Day>, today: Day) -> Day? {
        days.filter { $0 <= today.advanced(by: 1) }.max() ?? days.max()
    }

    /// A trickle from the sandbox can outlive the export of production.
    package func newestProductionDay(today: Day) -> Day? {
        Self.newest(of: Set(cells.keys.compactMap { $0.environment == "production" ? $0.day : nil }), today: today)
    }

    /// As if it had been scanned with `--app`. No apps means any.
    package func restricted(toApps apps: Set<String>) -> Profile {
        guard !apps.isEmpty else { return self }
        var restricted = self
        for (key, cell) in cells {
            guard let app = key.app, app != Self.others, !apps.contains(app) else { continue }
            var (foreignKey, foreign, tally) = (key, Cell(), IssueTally())
            (foreignKey.isForeign, foreignKey.app, foreignKey.stratum, foreignKey.holding) = (true, nil, nil, nil)
            (tally.count, tally.details) = (cell.records, [app: cell.records])
            tally.examples = IssueTally.first(of: cell.shapes.values.compactMap(\.example))
            (foreign.verdicts, foreign.versions) = (cell.verdicts, cell.versions)
            foreign.issues = [Issue(subject: Finding.Subject(.foreignApp)): tally]
            restricted.cells[key] = nil
            restricted.cells[foreignKey, default: Cell()].merge(foreign)
        }
        return restricted
    }
}
