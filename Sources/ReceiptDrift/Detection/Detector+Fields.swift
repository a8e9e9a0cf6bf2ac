import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas

extension Detector {
    func objectChanges(in population: Population, of family: Family, at path: String) -> [Change] {
        guard let object = family.field(at: path) else { return [] }
        let fields = object.members.map { family.fields[$0] }
        let shapes = Set((observations.populations[population] ?? []).compactMap(\.subgroup.shape))
        let seen = Dictionary(grouping: shapes.flatMap(\.members), by: \.name)
        return fields.flatMap { field -> [Change] in
            guard let members = seen[field.name] else { return [] }
            return FieldDetector(
                detector: self, population: population, family: family, field: field, seen: Set(members),
                stratumFields: fields.filter { $0.isStratum && $0.id != field.id }.map(\.name),
                isInPurchase: object.entity == .purchase
            ).changes
        }
    }
}

/// Finds what changed in one field: its presence, its spellings and its values.
private struct FieldDetector {
    let detector: Detector
    let population: Population
    let family: Family
    let field: Field
    let seen: Set<Shape.Member>
    /// The siblings that decide whether to expect it.
    let stratumFields: [String]
    /// A purchase's own fields say what sort it is. Its record's `purchaseKind` follows from those fields, so it must not
    /// decide what is usual for them.
    let isInPurchase: Bool

    var changes: [Change] {

        let presence = measure("with \(field.path)") { $0?.hasValue ?? false }
        let vanishing = vanishing(presence)
        let spellings = Set(seen.map(\.spelling)).filter { vanishing == nil || $0.isValue }
        let values = field.role == .environment ? [] : Set(seen.compactMap(\.value))
        let found =
            [vanishing, appearance(presence), failureSurge, emptyListSurge] + spellings.map(spellingChange)
            + Set(seen.compactMap(\.width)).map(widthChange) + values.flatMap { [silence(of: $0), appearance(of: $0)] }
        return found.compactMap(\.self)
    }

    private func measure(_ name: String, asking isHit: @escaping @Sendable (Shape.Member?) -> Bool?) -> Measure {
        detector.measure(name, of: population) { subgroup in
            guard let shape = subgroup.shape, let isHit = isHit(shape[field.name]) else { return nil }
            let own = stratumFields.map { name in shape[name].flatMap { $0.hasValue ? $0.value ?? "" : nil } }
            let circumstances = [
                subgroup.app, subgroup.recordFamily, subgroup.isSigned ? "" : nil,
                isInPurchase ? nil : subgroup.purchaseKind?.rawValue,
                field.isStratum && field.path == field.name && subgroup.recordFamily == family.name
                    ? nil : subgroup.stratum,
            ]
            return (own + circumstances, isHit)
        }
    }

    /// Asked only of the objects in which the field has a value.
    private func measureOfValues(_ name: String, asking isHit: @escaping @Sendable (Shape.Member) -> Bool) -> Measure {
        measure(name) { $0.flatMap { $0.hasValue ? isHit($0) : nil } }
    }

    private func subject(_ kind: Finding.Kind, value: String? = nil) -> Finding.Subject {
        Finding.Subject(kind, family: family.name, path: field.path, value: value)
    }

    private func note(_ event: String, inVersion position: Int?) -> [String] {
        guard let position, position > 0 else { return [] }
        return [
            "A known change: \(event) in version \(family.versions[position].id) (\(family.versions[position].citation))."
        ]
    }

    private static let seasonalNote: String = "This follows what the app sells and offers."

    private func vanishing(_ presence: Measure) -> Change? {
        guard field.follows != .request, presence.varies else { return nil }
        let strata = presence.byStratum
        guard strata.contains(where: \.varies) else { return nil }
        func pooled(where isIncluded: (_ firstRate: Double) -> Bool) -> Measure {
            presence.within(Set(strata.filter { isIncluded($0.firstRate) }.flatMap(\.strata)))
        }
        // Together, the strata that always had it show a change sooner than any of them alone.
        let always = pooled { $0 >= 0.95 }
        // One tester can be all of the sandbox, and customers may change their ways. So there only a field that was
        // always present is judged, and only if it stops altogether.
        let isFormat = !population.isSandbox && field.follows == nil
        let overall =
            isFormat ? detector.step(in: [always] + strata, by: .thinning) : detector.step(in: [always], by: .silence)
        let inSlices =
            isFormat && !field.isSeasonal
            ? [always, pooled { (0.3..<0.95).contains($0) }].compactMap { detector.stepInSlices(of: $0, by: .thinning) }
            : []
        guard let (measure, step) = Self.broadest(of: overall, and: inSlices.min { $0.step.precedes($1.step) }),
            isFormat || population.isSandbox || step.before.rate >= 0.99
        else { return nil }

        let isOrdinary = step.before.rate < 0.99 && (field.isSeasonal || population.isSandbox)
        let search = ConfinementSearch(in: pooled { $0 >= 0.3 }, during: step.slots, isFall: true, types: types)
        let ofSlice = measure.slice.map { Evidence.Confinement(dimension: $0.dimension.rawValue, name: $0.name) }
        let confinement = search.result?.confinement ?? ofSlice
        let after = search.result?.affected.inverted ?? step.after
        return Change(
            subject: subject(.fieldVanished), severity: isOrdinary ? .info : .warning,
            message:
                "\(field.path) \(after.hits == 0 ? "has stopped coming" : "comes less often")\(confinement.map { " for \($0)" } ?? ""): "
                + "the share of customers who have it fell from \(step.before.rate.percent) to \(after.rate.percent).",
            notes: note("retired", inVersion: field.lifetime.until)
                + (isOrdinary && field.isSeasonal ? [Self.seasonalNote] : []),
            measure: measure, step: step, rule: .thinning, aspect: .absence,
            explanation: .covered(by: {
                [.unknownField, .missingField, .typeChanged(to: .json(.null)), .spellingChanged(to: .empty)].contains(
                    $0)
            }), confinement: confinement)
    }

    /// A step in all records says more than one in a slice, unless it is over and the other is not.
    private static func broadest(of overall: MeasuredStep?, and inSlice: MeasuredStep?) -> MeasuredStep? {
        guard let overall, let inSlice else { return overall ?? inSlice }
        return overall.step.isOver && !inSlice.step.isOver
            ? inSlice : (overall.measure, overall.step.beginning(noLaterThan: inSlice.step))
    }

    private func types(of subgroup: Subgroup) -> [Evidence.Confinement] {
        stratumFields.compactMap { name in
            subgroup.shape?[name]?.value.map { Evidence.Confinement(dimension: name, name: $0) }
        }
    }

    private func appearance(_ presence: Measure) -> Change? {
        guard let first = detector.arrival(of: presence) else { return nil }
        var change = Change(
            subject(.fieldAppeared), firstOccurrence: first, showing: .presence,
            message: "\(field.path) has begun to arrive.")
        change.explanation = .cameEarlier(as: { $0 == .unknownField })
        change.notes = note("added", inVersion: field.lifetime.since)
        return change
    }

    private func spellingChange(to spelling: Spelling) -> Change? {
        guard spelling != .list, spelling != .emptyList else { return nil }
        let name = "written as \(spelling.prose)"
        let spelled =
            spelling.isValue
            ? measureOfValues(name) { $0.spelling == spelling } : measure(name) { $0?.spelling == spelling }
        guard spelled.varies else { return nil }
        let subject = subject(.formatChanged, value: spelling.name)
        let explanation = Explanation.covered(by: { $0 == .spellingChanged(to: spelling) || $0.isChangeOfType })
        if let first = detector.firstOccurrence(of: spelled) {
            var change = Change(
                subject, first.isSurelyNew ? .warning : .info, firstOccurrence: first, showing: .spelling(spelling),
                message: "\(field.path) is now also \(name), which is legal but was not seen here before.")
            change.explanation = explanation
            return change
        }
        guard spelling.isValue, !population.isSandbox,
            let (measure, step) = detector.step(in: spelled.byStratum, by: .gain)
        else { return nil }
        return Change(
            subject: subject, severity: .warning,
            message: "\(field.path) is more often \(name): the share rose \(step.span).",
            measure: measure, step: step, rule: .gain, aspect: .spelling(spelling), explanation: explanation)
    }

    /// Old ids are narrower and keep coming, so a narrower one needs much evidence. A wider one can overflow a column.
    private func widthChange(to width: Int) -> Change? {
        let exact = measureOfValues("of \(width) digits") { $0.width == width }
        guard exact.varies, let first = detector.firstOccurrence(of: exact) else { return nil }
        let isWidest = measureOfValues("") { ($0.width ?? 0) >= width }.firstHit == first.step.noticed
        guard isWidest ? first.isSurelyNew : first.step.gStatistic >= Share.significantG else { return nil }
        var change = Change(
            subject(.formatChanged, value: "\(width)-digits"), .warning, firstOccurrence: first, showing: .width(width),
            message: "\(field.path) now has ids of \(width) digits\(isWidest ? ", more than ever before" : "").")
        change.explanation = .covered(by: \.isChangeOfType)
        return change
    }

    private func silence(of value: String) -> Change? {
        guard !population.isSandbox, field.successes == nil, field.follows == nil else { return nil }
        let overall = measureOfValues("with \(field.name) \(value)") { $0.value == value }
        guard let (measure, step) = detector.step(in: [overall], by: .silence) else { return nil }
        let isOrdinary =
            field.isSeasonal || field.constants.contains { $0.text == value && $0.isSeasonal }
            || mayFollowProductMix(overall, step)
        return Change(
            subject: subject(.wentSilent, value: value), severity: isOrdinary ? .info : .warning,
            message:
                "The value \(value) of \(field.path) has \(step.after.hits > 0 ? "all but " : "")stopped coming: the share of customers with it fell \(step.span).",
            notes: note("retired", inVersion: lifetime(of: value)?.until) + (isOrdinary ? [Self.seasonalNote] : []),
            measure: measure, step: step, rule: .silence,
            explanation: .covered(by: { $0 == .unknownField || $0 == .unknownValue(value) }))
    }

    /// A value that only comes with one kind of product also thins out when a sale ends, so that takes far more evidence.
    private func mayFollowProductMix(_ overall: Measure, _ step: Step) -> Bool {
        guard step.after.hits > 0 || step.gStatistic < 3 * Share.significantG else { return false }
        let byProduct = detector.measure(overall.name, of: population) { subgroup in
            overall.question(subgroup).map { ([subgroup.purchaseKind?.rawValue], $0.isHit) }
        }
        let holdings = Set(byProduct.answers.filter(\.isHit).map(\.stratum))
        return holdings.count == 1 && byProduct.strata.count > 1
            && detector.step(in: [byProduct.within(holdings)], by: .silence) == nil
    }

    private func appearance(of value: String) -> Change? {
        let measure = measureOfValues("with \(field.name) \(value)") { $0.value == value }
        guard let first = detector.arrival(of: measure) else { return nil }
        var change = Change(
            subject(.valueAppeared, value: value), firstOccurrence: first, showing: .value(value),
            message: "\(field.path) \(value) has begun to arrive.")
        change.explanation = .cameEarlier(as: { $0 == .unknownField || $0 == .unknownValue(value) })
        change.notes = note("added", inVersion: lifetime(of: value)?.since)
        return change
    }

    private func lifetime(of value: String) -> Field.Lifetime? { field.constants.first { $0.text == value }?.lifetime }

    private var failureSurge: Change? {
        guard let successes = field.successes, !population.isSandbox else { return nil }
        let failures = measure("with an error in \(field.path)") {
            $0.map { !successes.contains($0.value ?? "") } ?? false
        }
        guard let (measure, step) = detector.step(in: [failures], by: .surge) else { return nil }
        let commonest = measure.commonest(
            isHit: true, in: step.slots, of: { $0.shape?[field.name]?.value }, named: \.self)
        return Change(
            subject: subject(.rateChanged, value: commonest),
            message:
                "The share of errors in \(field.path) rose \(step.span)\(commonest.map { ", most of all \($0)" } ?? "").",
            measure: measure, step: step, rule: .surge, aspect: commonest.map(Feature.Aspect.value))
    }

    /// Where many lists were always empty, their share follows how many customers have bought nothing.
    private var emptyListSurge: Change? {
        guard field.items != nil, !population.isSandbox else { return nil }
        let empty = measureOfValues("with \(field.path) empty") { $0.spelling == .emptyList }
        return detector.step(in: [empty], by: .surge).map { measure, step in
            Change(
                subject: subject(.rateChanged),
                severity: field.isSeasonal || (step.before.rate > 0.05 && step.after.rate < 0.95) ? .info : .warning,
                message: "\(field.path) is more often empty: the share rose \(step.span).", measure: measure,
                step: step, rule: .surge, aspect: .spelling(.emptyList))
        }
    }
}

extension Measure {
    /// The share among its earliest customers.
    fileprivate var firstRate: Double { shares.reduce(Share.zero) { $0.trials < 10 ? $0 + $1 : $0 }.rate }
}

extension Deviation.Kind {
    fileprivate var isChangeOfType: Bool { if case .typeChanged = self { true } else { false } }
}
