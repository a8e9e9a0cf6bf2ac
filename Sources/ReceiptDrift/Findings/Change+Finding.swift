import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// A change is found among customers. Its finding counts records too, since those are what a reader can look up.
extension Change {
    func finding(days: [Day?], newestDay: Day?, recordsByDay: (_ recordFamilies: Set<String>) -> [Day: Int]) -> Finding
    {
        var (evidence, undated) = evidence(days: days)
        // A record counts once for each shape that it has at a path.
        let records = recordsByDay(evidence.recordFamilies)
        if !isAbsence {
            evidence.affected = evidence.affected.reduce(into: [:]) {
                $0[$1.key] = min($1.value, records[$1.key] ?? .max)
            }
        }
        let peers = days[step.slots].reduce(0) { $0 + ($1.flatMap { records[$0] } ?? 0) }
        let shown = showing.map { $0.entries(isHit: $1, where: step.slots.contains) } ?? []
        let firstSlot = shown.filter { $0.example != nil }.map(\.slot).min()
        var finding = Finding(
            subject, severity: severity, count: evidence.affected.values.reduce(undated, +),
            outOf: isAbsence || peers == 0 ? evidence.after.trials : min(peers, evidence.after.trials),
            message: message,
            firstSeen: days[step.slots.lowerBound], lastSeen: evidence.affected.filter { $0.value > 0 }.keys.max(),
            examples: shown.filter { $0.slot == firstSlot }.compactMap(\.example).firstExamples)
        finding.evidence = evidence
        finding.evidence.products = confinement?.product.map { [$0] } ?? Self.commonestProducts(in: shown)
        finding.notes = notes
        finding.noticed = days[step.noticed]
        finding.customers = (customers ?? shown.knownCustomers).map { min($0, finding.count) }
        finding.state = later(newestDay, finding.lastSeen).flatMap { state(of: finding, on: $0, days: days) }
        return finding
    }

    private func state(of finding: Finding, on newestDay: Day, days: [Day?]) -> Finding.State? {
        guard let began = finding.firstSeen, let noticed = days[step.lastNoticed] else { return nil }
        // One phone in a loop must not make a finding escalate.
        var ofCustomers = finding.evidence
        ofCustomers.days = Self.byDay(measure.shares, days: days)
        let isLongPast = (finding.lastSeen ?? began).distance(to: newestDay) > 30
        let episode =
            rule == nil
            ? Episode(latestIn: ofCustomers.days, newestDay: newestDay)
            : Episode(began: began, noticed: noticed, isOver: step.isOver || isLongPast, isRepeat: step.isRepeat)
        return episode?.state(on: newestDay, given: ofCustomers)
    }

    private static func commonestProducts(in entries: [Series.Entry]) -> [String] {
        var records: [String: Int] = [:]
        for (slice, tally) in entries.flatMap(\.slices) where slice.dimension == .product && tally.records > 0 {
            records[slice.name, default: 0] += tally.records
        }
        return records.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(IssueTally.mostProducts).map(\.key)
    }

    private static func byDay(_ shares: [Share], days: [Day?]) -> [Day: Share] {
        zip(days, shares).reduce(into: [:]) { if let day = $1.0, $1.1.trials > 0 { $0[day] = $1.1 } }
    }

    private func evidence(days: [Day?]) -> (Evidence, undated: Int) {
        let shares = measure.sharesOfRecords
        let before = shares[..<step.slots.lowerBound].suffix(rule == nil ? .max : StepSearch.longestBaseline).reduce(
            .zero, +)
        var evidence = Evidence()
        evidence.measure = measure.name
        evidence.isFall = isFall
        evidence.before = before
        evidence.after = shares[step.slots].reduce(.zero, +)
        evidence.days = Self.byDay(shares, days: days)
        evidence.environments = measure.population.topic == .environments ? [] : [measure.population.environment]
        evidence.confinement = confinement
        evidence.chart = chart
        var undated = 0
        for slot in step.slots where shares[slot].trials > 0 {
            let share = shares[slot]
            let shortfall = Int((before.rate * Double(share.trials)).rounded()) - share.hits
            let affected = isAbsence ? max(0, shortfall) : isFall ? share.misses : share.hits
            if let day = days[slot] { evidence.affected[day] = affected } else { undated += affected }
        }
        addCircumstances(to: &evidence)
        return (evidence, undated)
    }

    private func addCircumstances(to evidence: inout Evidence) {
        var isSigned = !isAbsence && subject.kind != .rateChanged && subject.kind != .deliveryLate
        for answer in measure.answers {
            let isAffected = isAbsence ? answer.isHit : answer.isHit != isFall
            if isAffected, let recordFamily = answer.series.subgroup.recordFamily {
                evidence.recordFamilies.insert(recordFamily)
            }
            for entry in answer.series.entries where step.slots.contains(entry.slot) {
                for (slice, tally) in entry.slices where slice.dimension == .segment && tally.records > 0 {
                    evidence.segments[slice.name, default: .zero] += Share(
                        answer.isHit ? tally.records : 0, of: tally.records)
                }
                if isAffected { isSigned = isSigned && answer.series.subgroup.isSigned }
            }
        }
        evidence.isSigned = isSigned
    }
}
