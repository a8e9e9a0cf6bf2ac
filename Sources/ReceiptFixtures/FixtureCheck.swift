import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// Compares a team's test receipts with production, both ways.
package struct FixtureCheck {
    package struct Result {
        package var judgement: Judgement
        /// Nil if the comparison could not be made.
        package var coverage: Coverage?
        /// The days of production that were compared.
        package let period: ClosedRange<Day>?
        /// Which records of production were compared, and which were left out.
        package let summary: String
    }

    /// How many of production's newest days are the present.
    package var recentDays: Int = 7
    /// The families to compare, or none for all.
    package var families: Set<String> = []
    /// With one, the coverage alone decides whether the run fails.
    package var leastCoverage: Double?
    /// The ids of findings whose differences are intended.
    package var accepted: Set<String> = []
    private let schemas: SchemaSet
    private let today: Day

    package init(schemas: SchemaSet, today: Day) {
        self.schemas = schemas
        self.today = today
    }

    /// `fixtures` must have been read without regard to their signatures.
    package func result(for fixtures: Profile, against traffic: Profile) -> Result {
        let production = Production(of: traffic, recentDays: recentDays, today: today)
        let ofFixtures = fixtures.findings(schemas: schemas)
        let faulted = Set(ofFixtures.map(\.subject))
        let faults = fixtures.cells.values.flatMap(\.issues.keys).filter { faulted.contains(Finding.Subject($0.issue)) }
        let comparison = Comparison(
            fixtures: Inventory(fixtures.cells.filter(\.key.isBelievable), schemas: schemas),
            recent: Inventory(production.recent, schemas: schemas),
            earlier: Inventory(production.earlier, schemas: schemas),
            faults: Set(faults.compactMap { Feature(shownBy: $0.issue) }), schemas: schemas)
        let compared = comparison.recent.variants.filter(isCompared)
        let judgement = Judgement(
            problems: problems(of: production, comparing: compared),
            unjudged: production.unjudged + Self.unusableFixtures(among: ofFixtures))
        var result = Result(judgement: judgement, period: production.period, summary: production.summary)
        guard judgement.problems.isEmpty else { return result }

        let gaps = compared.map(comparison.gaps)
        let groups = FeatureGroup.all(in: gaps)
        let intended = Set(
            groups.filter { accepted.contains(comparison.subject(ofGap: $0.features[0]).id) }.flatMap(\.features))
        let coverage = Coverage(of: gaps.map { $0.keeping { !intended.contains($0) } }) {
            comparison.subject(ofGap: $0).id
        }
        let surplus = comparison.findings(ofSurplusIn: comparison.fixtures.variants.filter(isCompared), beside: groups)
        result.coverage = coverage
        result.judgement.findings = judged(groups.map(comparison.finding(ofGap:)) + surplus, at: coverage.share).ranked
        return result
    }

    private func problems(of production: Production, comparing variants: [Variant]) -> [String] {
        let absent = families.subtracting(variants.map(\.family)).sorted()
        let problems =
            production.problems(comparing: families)
            + absent.map { "production has no recent, believable record of \($0); check --only-family" }
        return problems.isEmpty && variants.isEmpty
            ? ["production has no recent, believable record; check --against"] : problems
    }

    private static func unusableFixtures(among findings: [Finding]) -> [String] {
        findings.filter { $0.subject.family == nil && [.unreadable, .unrecognized].contains($0.subject.kind) }.map {
            $0.count.counting("\($0.subject.kind.id) fixture") + ($0.examples.first.map { ", such as \($0)" } ?? "")
        }
    }

    private func isCompared(_ variant: Variant) -> Bool { families.isEmpty || families.contains(variant.family) }

    private func judged(_ findings: [Finding], at coverage: Double) -> [Finding] {
        guard let leastCoverage else { return findings }
        let notes = findings.map { finding in
            var note = finding
            note.severity = .info
            return note
        }
        let shortfall = Finding(
            Finding.Subject(.lowCoverage), count: 0, outOf: 0,
            message:
                "The fixtures cover \(coverage.percent) of production, less than the \(leastCoverage.percent) asked for."
        )
        return notes + (coverage < leastCoverage ? [shortfall] : [])
    }
}
