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

    package func keeping(_ isKept: (CellKey) -> Bool) -> Profile { Profile(cells: cells.filter { isKept($0.key) }) }

    /// The records that say what the store sent on their day: believable, and signed shortly before they arrived.
    package var current: Profile { keeping { $0.isBelievable && !$0.isStale } }

    /// The current records of production, or of the sandbox where there are no others.
    package var production: Profile {
        let current = current
        let production = current.keeping(\.isProduction)
        return production.cells.isEmpty ? current : production
    }

    /// So few records of one sort may be strays, and say nothing of the export.
    private static let mostStrayRecords: Int = 4

    /// The records that show on which days the export ran.
    private var signsOfLife: Profile {
        let production = current.keeping(\.isProduction)
        guard !production.cells.isEmpty else {
            let hasProduction = keeping { $0.family != nil && $0.isProduction }.recordCount > Self.mostStrayRecords
            return hasProduction ? production : current
        }
        return production.withoutStrayUnsignedRecords
    }

    /// Anybody can write unsigned JSON. Where a family mostly comes signed, a day needs more than a few such records.
    package var withoutStrayUnsignedRecords: Profile {
        let signedFamilies = mostlySignedFamilies
        func isDoubtful(_ key: CellKey) -> Bool { key.signature != .valid && signedFamilies.contains(key.family) }
        let doubtful = keeping { $0.isBelievable && isDoubtful($0) }.byDay.mapValues(\.recordCount)
        return keeping { key in
            guard isDoubtful(key), let day = key.day else { return true }
            return doubtful[day, default: 0] > Self.mostStrayRecords
        }
    }

    /// The families of which most believable records have a valid signature.
    package var mostlySignedFamilies: Set<String?> {
        var lead: [String?: Int] = [:]
        for (key, cell) in cells where key.isBelievable {
            lead[key.family, default: 0] += key.signature == .valid ? cell.records : -cell.records
        }
        return Set(lead.filter { $0.value > 0 }.keys)
    }

    /// Why the export looks dead, if it does. Neither a forgery nor a trickle from the sandbox keeps it alive.
    package func ageProblem(mostDaysOld limit: Int, today: Day) -> String? {
        guard recordCount > 0 else { return nil }
        let signsOfLife = signsOfLife
        guard let newest = signsOfLife.newestDay(today: today) else {
            return signsOfLife.cells.isEmpty
                ? "no record of production is believable and freshly signed, so none shows that the export is running"
                : "no record has a day to hold against --max-age; give --time-column or --day"
        }
        guard newest.distance(to: today) > limit else { return nil }
        let age = "is of \(newest), more than \(limit.counting("day")) ago; is the export running?"
        guard days.contains(where: { $0 > newest && $0 <= today }) else { return "the newest record \(age)" }
        return "the newest believable record of production \(age)"
    }

    /// As if it had been scanned with `--day`.
    func dating(undatedAs day: Day?) -> Profile {
        guard let day else { return self }
        var dated = keeping { $0.day != nil }
        for (var key, cell) in cells where key.day == nil {
            key.day = day
            key.clock = .given
            dated.cells[key, default: Cell()].merge(cell)
        }
        return dated
    }

    /// As if it had been scanned with `--app`. No apps means any.
    package func restricted(toApps apps: Set<String>) -> Profile {
        guard !apps.isEmpty else { return self }
        var restricted = self
        for (var key, cell) in cells {
            guard let app = key.app, app != Self.others, !apps.contains(app) else { continue }
            restricted.cells[key] = nil
            key.isForeign = true
            key.app = nil
            key.stratum = nil
            key.holding = nil
            restricted.cells[key, default: Cell()].merge(cell.asForeign(app: app))
        }
        return restricted
    }
}

extension Cell {
    /// What a scan counts of another app's records: that they came, and how they were stored, but not what they hold.
    fileprivate func asForeign(app: String) -> Cell {
        var tally = IssueTally()
        tally.count = records
        tally.details = [app: records]
        tally.examples = IssueTally.first(of: shapes.values.compactMap(\.example))
        var foreign = Cell()
        foreign.verdicts = verdicts
        foreign.versions = versions
        foreign.largestRecord = largestRecord
        foreign.issues = issues.filter { [.repaired, .unreadableTime].contains($0.key.subject.kind) }
        foreign.issues[Issue(subject: Finding.Subject(.foreignApp))] = tally
        return foreign
    }
}
