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
    package func newestDay(today: Day) -> Day? {
        let days = days
        return days.filter { $0 <= today.advanced(by: 1) }.max() ?? days.max()
    }

    /// As if it had been scanned with `--app`. No apps means any.
    package func restricted(toApps apps: Set<String>) -> Profile {
        var restricted = self
        for (key, cell) in cells {
            guard !apps.isEmpty, let app = key.app, app != Self.others, !apps.contains(app) else { continue }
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
