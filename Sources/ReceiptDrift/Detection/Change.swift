import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// Something that changed in one population.
struct Change {
    var subject: Finding.Subject
    /// Nil for the usual one of its kind.
    var severity: Severity?
    var message: String
    var notes: [String] = []
    /// Narrowed to the strata in which it changed.
    let measure: Measure
    let step: Step
    /// Nil for something that was never seen before.
    let rule: StepRule?
    /// What the affected records show, if the change is in their shape.
    var aspect: Feature.Aspect?
    /// The deviations from the schema that would say the same.
    var explanation: Explanation?

    var feature: Feature? {
        guard let aspect, let family = subject.family else { return nil }
        return Feature(family: family, path: subject.path ?? "", aspect: aspect)
    }

    var isFall: Bool { rule?.isFall ?? false }

    /// Whether the trouble is records that did not come, so that none can be pointed at.
    private var isAbsence: Bool { rule == .silence || rule == .loss }

    /// Whether a record is one of those that show the change.
    func affects(_ record: ProfiledRecord, days: [Day?]) -> Bool {
        guard !isAbsence, days[step.slots].contains(record.key.day) else { return false }
        var builder = ProfileBuilder()
        builder.add(record)
        let population = measure.population
        let series = Observations(of: builder.finish(), baseline: Profile()).populations[
            Population(clock: nil, isSandbox: population.isSandbox, topic: population.topic)]
        let strata = measure.strata
        return (series ?? []).compactMap { measure.question($0.subgroup) }.contains {
            $0.isHit != isFall && strata.contains($0.stratum)
        }
    }

    func finding(days: [Day?], newestDay: Day?, recordsByDay: (_ recordFamilies: Set<String>) -> [Day: Int]) -> Finding
    {
        var (evidence, examples, undated) = evidence(days: days)
        // A record counts once for each shape that it has at a path.
        let records = recordsByDay(evidence.recordFamilies)
        if !isAbsence {
            evidence.affected = evidence.affected.reduce(into: [:]) {
                $0[$1.key] = min($1.value, records[$1.key] ?? .max)
            }
        }
        let peers = days[step.slots].reduce(0) { $0 + ($1.flatMap { records[$0] } ?? 0) }
        var finding = Finding(
            subject, severity: severity, count: evidence.affected.values.reduce(undated, +),
            outOf: isAbsence || peers == 0 ? step.after.trials : min(peers, step.after.trials), message: message,
            firstSeen: days[step.slots.lowerBound], lastSeen: evidence.affected.filter { $0.value > 0 }.keys.max(),
            examples: examples)
        finding.evidence = evidence
        finding.notes = notes
        guard let newestDay = later(newestDay, finding.lastSeen), let began = finding.firstSeen,
            let noticed = days[step.noticed]
        else { return finding }
        let episode =
            rule == nil
            ? Episode(latestIn: evidence.days, newestDay: newestDay)
            : Episode(
                began: began, noticed: noticed,
                isOver: step.isOver || (finding.lastSeen ?? began).distance(to: newestDay) > 30,
                isRepeat: step.isRepeat)
        finding.state = episode?.state(on: newestDay, given: evidence)
        return finding
    }

    private func evidence(days: [Day?]) -> (Evidence, examples: [Locator], undated: Int) {
        var evidence = Evidence()
        evidence.measure = measure.name
        evidence.isFall = isFall
        evidence.before = step.before
        evidence.after = step.after
        evidence.environments = measure.population.topic == .environments ? [] : [measure.population.environment]
        var undated = 0
        for (slot, share) in measure.shares.enumerated() where share.trials > 0 {
            if let day = days[slot] { evidence.days[day] = share }
            guard step.slots.contains(slot) else { continue }
            let shortfall = Int((step.before.rate * Double(share.trials)).rounded()) - share.hits
            let affected = isAbsence ? max(0, shortfall) : isFall ? share.misses : share.hits
            if let day = days[slot] { evidence.affected[day] = affected } else { undated += affected }
        }

        var examples: [(slot: Int, locator: Locator)] = []
        var isSigned = !isAbsence
        for answer in measure.answers {
            let isAffected = isAbsence ? answer.isHit : answer.isHit != isFall
            if isAffected, let recordFamily = answer.series.subgroup.recordFamily {
                evidence.recordFamilies.insert(recordFamily)
            }
            for entry in answer.series.entries where step.slots.contains(entry.slot) {
                let count = entry.tally.count
                if let segment = entry.segment {
                    evidence.segments[segment, default: .zero] += Share(answer.isHit ? count : 0, of: count)
                }
                guard isAffected, !isAbsence else { continue }
                isSigned = isSigned && answer.series.subgroup.isSigned
                if let example = entry.tally.example { examples.append((entry.slot, example)) }
            }
        }
        evidence.isSigned = isSigned && subject.kind != .rateChanged
        let first = examples.map(\.slot).min()
        return (evidence, (examples.filter { $0.slot == first }.map(\.locator)).firstExamples, undated)
    }
}

extension Step {
    /// "from 100% to 12%"
    var span: String { "from \(before.rate.percent) to \(after.rate.percent)" }
}
