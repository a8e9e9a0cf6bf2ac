import ReceiptSchemas

/// How a schema's finding on the changed field can say the same as a change, which then needs no finding of its own.
enum Explanation {
    typealias Test = @Sendable (Deviation.Kind) -> Bool

    /// Such a deviation was there by the change's first day.
    case cameEarlier(as: Test)
    /// Such deviations are on the changed records.
    case covered(by: Test)
}

extension Detector {
    func isExplained(_ change: Change) -> Bool {
        switch change.explanation {
        case .cameEarlier(let explains): cameEarlier(change, as: explains)
        case .covered(let explains): covers(change, explains)
        case nil: false
        }
    }

    /// What came before the schemas knew it has not just begun to arrive.
    private func cameEarlier(_ change: Change, as explains: @escaping Explanation.Test) -> Bool {
        var production = change.measure.population
        production.isSandbox = false
        return Set([change.measure.population, production]).contains { population in
            let found = records(with: explains, of: change, in: population) { _ in true }
            return found[...change.step.slots.lowerBound].contains { $0 > 0 }
        }
    }

    /// The findings must be on at least half of the change's records, counted from its first day and from each later
    /// one. Otherwise a finding that has resolved would hide a change that goes on.
    private func covers(_ change: Change, _ explains: @escaping Explanation.Test) -> Bool {
        let population = change.measure.population
        let groups = Set(change.measure.answers.map { $0.series.subgroup.group })
        let explained = records(with: explains, of: change, in: population) { groups.contains($0.group) }
        let families = Population(clock: population.clock, isSandbox: population.isSandbox, topic: .families)
        let allRecords = measure("", of: families) { ([], groups.contains($0.group)) }.shares.map(\.hits)
        let shares = change.measure.shares

        var changed = 0.0
        var covered = 0.0
        for slot in change.step.slots.reversed() {
            // A change counts objects, of which a record may have several, and a finding counts records.
            let objectsPerRecord = max(1, Double(shares[slot].trials) / Double(max(1, allRecords[slot])))
            let excess = Double(shares[slot].hits) - change.step.before.rate * Double(shares[slot].trials)
            changed += (change.isFall ? -excess : excess) / objectsPerRecord
            covered += Double(explained[slot])
            if changed >= Double(2 * StepSearch.leastDifference), covered < changed / 2 { return false }
        }
        return covered > 0 && covered >= changed / 2
    }

    /// For each slot, the number of records that have one of the findings.
    private func records(
        with explains: @escaping Explanation.Test, of change: Change, in population: Population,
        where isCounted: @escaping @Sendable (Subgroup) -> Bool
    ) -> [Int] {
        let topic = Population.Topic.deviation(family: change.subject.family ?? "", path: change.subject.path ?? "")
        let deviations = Population(clock: population.clock, isSandbox: population.isSandbox, topic: topic)
        let found = measure("", of: deviations) { subgroup in
            guard case .deviation(let kind) = subgroup.label else { return nil }
            return ([], explains(kind) && isCounted(subgroup))
        }
        return found.shares.map(\.hits)
    }
}

extension Subgroup {
    /// What its records have in common with those of other populations.
    fileprivate var group: [String?] {
        [app, recordFamily, stratum, purchaseKind?.rawValue, isSigned ? "signed" : nil]
    }
}
