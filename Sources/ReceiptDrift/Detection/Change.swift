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
    var confinement: Evidence.Confinement?
    var chart: Evidence.Chart?
    /// The records that show it, if `measure` is about those that no longer come.
    var affected: Measure?
    /// Tells the cell of one record that shows it, if `measure` cannot.
    var isShownBy: (@Sendable (Cell) -> Bool)?
    /// How many customers it affects, if `measure` cannot tell.
    var customers: Int?

    var feature: Feature? {
        guard let aspect, let family = subject.family else { return nil }
        return Feature(family: family, path: subject.path ?? "", aspect: aspect)
    }

    var isFall: Bool { rule?.isFall ?? false }

    /// Whether the trouble is records that did not come.
    var isAbsence: Bool { rule == .silence }

    /// The measure and the answer of the records that show it. Nil if none can be pointed at.
    var showing: (measure: Measure, isHit: Bool)? {
        affected.map { ($0, true) } ?? (isAbsence ? nil : (measure, !isFall))
    }

    /// Whether a record is one of those that show the change.
    func affects(_ record: ProfiledRecord, days: [Day?]) -> Bool {
        guard let (measure, isHit) = showing, days[step.slots].contains(record.key.day) else { return false }
        var builder = ProfileBuilder()
        builder.add(record)
        let profile = builder.finish()
        if let isShownBy { return record.key.isProduction && profile.cells.values.contains(where: isShownBy) }
        let population = measure.population
        let series = Observations(of: profile, baseline: Profile()).populations[
            Population(clock: nil, isSandbox: population.isSandbox, topic: population.topic)]
        let strata = measure.strata
        return (series ?? []).contains { series in
            guard let answer = measure.question(series.subgroup), answer.isHit == isHit, strata.contains(answer.stratum)
            else { return false }
            return measure.slice.map { slice in series.entries.contains { $0.slices[slice] != nil } } ?? true
        }
    }
}
