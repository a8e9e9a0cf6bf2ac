import ReceiptChecks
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

    /// As if it had been scanned with the `--app` and `--skip-rule` of this checker.
    package func restricted(by checker: Checker) -> Profile {
        restricted(toApps: checker.apps).skipping(rules: checker.ruleBook.skipped)
    }

    private func skipping(rules: Set<String>) -> Profile {
        guard !rules.isEmpty else { return self }
        return Profile(
            cells: cells.mapValues { cell in
                var kept = cell
                kept.looseRules = cell.looseRules.filter { !rules.contains($0.key) }
                kept.issues = cell.issues.filter { key, _ in
                    if case .ruleBroken(let id, _) = key.issue { !rules.contains(id) } else { true }
                }
                return kept
            })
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
            key.purchaseKind = nil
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
        tally.customers = customers
        tally.segments = segments
        tally.details = [.app(app): records]
        tally.examples = shapes.values.compactMap(\.example).firstExamples
        var foreign = Cell()
        for statistic in Self.statistics where !statistic.isAboutContents { statistic.merge(self, into: &foreign) }
        foreign.slices[.all] = slices[.all]
        foreign.issues = issues.filter { key, _ in
            if case .repaired = key.issue { true } else { key.issue == .unreadableTime }
        }
        foreign.issues[IssueKey(issue: .foreignApp)] = tally
        return foreign
    }
}
