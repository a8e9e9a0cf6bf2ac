import ReceiptFindings

/// Whether a change needs no finding of its own, because a schema's finding says the same of the same records.
extension Detector {
    /// A kind of schema finding on the changed field, with one value or with any.
    private struct Explanation {
        let kind: Finding.Kind
        var value: String?
    }

    func isExplained(_ change: Change) -> Bool {
        guard change.subject.path != nil else { return false }
        let value = change.subject.value
        let unknownField = Explanation(kind: .unknownField)
        let unknownValue = Explanation(kind: .unknownValue, value: value)
        return switch change.subject.kind {
        case .fieldAppeared: cameEarlier(change, as: [unknownField])
        case .valueAppeared: cameEarlier(change, as: [unknownField, unknownValue])
        case .wentSilent: covers(change, [unknownField, unknownValue])
        case .formatChanged:
            covers(change, [Explanation(kind: .formatChanged, value: value), Explanation(kind: .typeChanged)])
        case .fieldVanished:
            covers(
                change,
                [
                    unknownField, Explanation(kind: .missingField), Explanation(kind: .typeChanged, value: "null"),
                    Explanation(kind: .formatChanged, value: "empty"),
                ])
        default: false
        }
    }

    /// What came before the schemas knew it has not just begun to arrive.
    private func cameEarlier(_ change: Change, as explanations: [Explanation]) -> Bool {
        var production = change.measure.population
        production.isSandbox = false
        return Set([change.measure.population, production]).contains { population in
            let found = records(with: explanations, of: change, in: population) { _ in true }
            return found[...change.step.slots.lowerBound].contains { $0 > 0 }
        }
    }

    /// The findings must be on at least half of the change's records, counted from its first day and from each later
    /// one. Otherwise a finding that has resolved would hide a change that goes on.
    private func covers(_ change: Change, _ explanations: [Explanation]) -> Bool {
        let population = change.measure.population
        let groups = Set(change.measure.answers.map { $0.series.subgroup.group })
        let explained = records(with: explanations, of: change, in: population) { groups.contains($0.group) }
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
        with explanations: [Explanation], of change: Change, in population: Population,
        where isCounted: @escaping @Sendable (Subgroup) -> Bool
    ) -> [Int] {
        var counts = [Int](repeating: 0, count: observations.days.count)
        guard let family = change.subject.family, let path = change.subject.path else { return counts }
        for explanation in explanations {
            let topic = Population.Topic.deviation(explanation.kind, family: family, path: path)
            let deviations = Population(clock: population.clock, isSandbox: population.isSandbox, topic: topic)
            let found = measure("", of: deviations) { subgroup in
                let hasValue = explanation.value == nil || explanation.value == subgroup.label
                return ([], hasValue && isCounted(subgroup))
            }
            for (slot, share) in found.shares.enumerated() { counts[slot] += share.hits }
        }
        return counts
    }
}

extension Subgroup {
    /// What its records have in common with those of other populations.
    fileprivate var group: [String?] { [app, recordFamily, stratum, holding?.rawValue, isSigned ? "signed" : nil] }
}
