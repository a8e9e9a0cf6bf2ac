import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas

/// Takes every measure of every population, and keeps those that changed.
struct Detector {
    let observations: Observations
    let schemas: SchemaSet
    /// By fingerprint.
    let signers: [String: Signer]

    /// After so many customers without it, even one record with something new is worth a finding.
    private static let largeBaseline: Int = 200

    var changes: [Change] {
        groupingSideEffectsOfStorage(
            in: observations.populations.flatMap(changes(in:of:)) + observations.flows.keys.flatMap(changes(in:)))
    }

    private func changes(in population: Population, of series: [Series]) -> [Change] {
        switch population.topic {
        case .objects(let family, let path):
            schemas[family].map { objectChanges(in: population, of: $0, at: path) } ?? []
        case .order, .signer, .digest, .families:
            Set(series.map(\.subgroup.label)).compactMap { change(of: $0, in: population) }
        case .verification(let family): [unverifiedSurge(in: population, family: family)].compactMap(\.self)
        case .encoding(let encoding, let family):
            [newEncoding(encoding, in: population, family: family)].compactMap(\.self)
        case .copies(let family): storageChanges(in: population, family: family)
        case .environments: [sandboxSurge(in: population)].compactMap(\.self)
        case .fault(let fault): [surge(of: fault, in: population)].compactMap(\.self)
        case .length(let family, let path): [cut(in: population, family: family, path: path)].compactMap(\.self)
        case .events(let family): population.isSandbox ? [] : eventChanges(in: population, family: family)
        case .looseRule(let id, let family):
            [surge(inBreachesOf: id, in: population, family: family)].compactMap(\.self)
        case .deviation: []
        }
    }

    private func changes(in flow: Observations.Flow) -> [Change] {
        [repeatedDeliveries(in: flow), replays(in: flow)].compactMap(\.self) + amountChanges(in: flow)
    }

    /// For a topic whose labels are each judged on their own.
    private func change(of label: Subgroup.Label, in population: Population) -> Change? {
        switch (population.topic, label) {
        case (.order(let family, let path), .order(let order)):
            orderChange(from: order, in: population, family: family, path: path)
        case (.signer(let family), .signer(let fingerprint)): newSigner(fingerprint, in: population, family: family)
        case (.digest(let family), .digest(let digest)): newDigest(digest, in: population, family: family)
        case (.families, .family(let name)) where !population.isSandbox:
            if let family = schemas[name], family.isError {
                errorSurge(of: family, in: population)
            } else {
                arrivalOrEnd(of: name, in: population)
            }
        default: nil
        }
    }

    func measure(_ name: String, of population: Population, asking question: @escaping Measure.Question) -> Measure {
        Measure(name, of: population, in: observations, asking: question)
    }

    /// Of several ways to look at one question, the one whose step goes on and was noticed first.
    func step(in measures: [Measure], by rule: StepRule) -> MeasuredStep? {
        let found = measures.compactMap { measure -> MeasuredStep? in
            measure.latestStep(by: rule, hasFixedBaseline: observations.hasFixedBaseline).map { (measure, $0) }
        }
        return found.min { $0.step.precedes($1.step) }
    }

    /// Something's first arrival, if enough came before it.
    struct FirstOccurrence {
        /// Narrowed to the strata in which it came.
        let measure: Measure
        let step: Step

        /// Whether it is too frequent to have been missed before by chance.
        var isTooFrequentForChance: Bool { step.gStatistic >= Share.significantG / 2 }
        /// Whether it is new, rather than just rare.
        var isSurelyNew: Bool { isTooFrequentForChance || step.before.trials >= Detector.largeBaseline }
    }

    /// The first occurrence of a known field or value, in whatever stratum. In the sandbox it counts even if it was
    /// there from the start.
    func arrival(of measure: Measure) -> FirstOccurrence? {
        firstOccurrence(of: measure, isOverall: true).flatMap {
            $0.isSurelyNew || measure.population.isSandbox ? $0 : nil
        }
    }

    /// In the sandbox, only what production has not had first is a first occurrence.
    func firstOccurrence(of measure: Measure, isOverall: Bool = false) -> FirstOccurrence? {
        guard let first = measure.firstHit, first > 0 || !observations.hasFixedBaseline else { return nil }
        var earlier = first == 0 ? 0 : measure.shares[..<first].reduce(.zero, +).trials
        if measure.population.isSandbox {
            var production = measure.population
            production.isSandbox = false
            let there = self.measure(measure.name, of: production, asking: measure.question)
            if let firstThere = there.firstHit, firstThere <= first { return nil }
            if isOverall { earlier += there.shares.reduce(.zero, +).trials }
        }
        guard earlier >= StepSearch.leastBaseline else { return nil }
        let narrowed = isOverall ? measure : measure.within(Set(measure.answers.filter(\.isHit).map(\.stratum)))
        let shares = narrowed.shares
        let step = Step(
            slots: first..<shares.count, noticed: first, lastNoticed: first, before: shares[..<first].reduce(.zero, +),
            after: shares[first...].reduce(.zero, +))
        return FirstOccurrence(measure: narrowed, step: step)
    }
}

extension Change {
    init(
        _ subject: Finding.Subject, _ severity: Severity? = nil, firstOccurrence first: Detector.FirstOccurrence,
        showing aspect: Feature.Aspect?, message: String
    ) {
        self.init(
            subject: subject, severity: severity, message: message, measure: first.measure, step: first.step, rule: nil,
            aspect: aspect)
    }
}
