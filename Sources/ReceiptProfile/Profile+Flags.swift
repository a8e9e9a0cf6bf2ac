import ReceiptWire

/// Applies to a stored profile the flags that a scan would have applied to its dump.
extension Profile {
    /// As if it had been scanned with `--day`.
    package func dating(undatedAs day: Day?) -> Profile {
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
        tally.details = [.app(app): records]
        tally.examples = shapes.values.compactMap(\.example).firstExamples
        var foreign = Cell()
        foreign.verdicts = verdicts
        foreign.versions = versions
        foreign.largestRecord = largestRecord
        foreign.issues = issues.filter { key, _ in
            if case .repaired = key.issue { true } else { key.issue == .unreadableTime }
        }
        foreign.issues[IssueKey(issue: .foreignApp)] = tally
        return foreign
    }
}
