import ReceiptFindings
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// Compares a team's test receipts with production, both ways.
package struct FixtureCheck {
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
    package func report(on fixtures: Profile, against traffic: Profile) -> Report {
        let production = Production(of: traffic, recentDays: recentDays, today: today)
        var report = Report(of: fixtures, schemas: schemas, today: today)
        let comparison = Comparison(
            fixtures: Inventory(fixtures.cells.filter(\.key.isBelievable), schemas: schemas),
            recent: Inventory(production.recent, schemas: schemas),
            earlier: Inventory(production.earlier, schemas: schemas),
            faults: Set(report.findings.map(\.subject)), schemas: schemas)
        let unknown = report.findings.filter {
            $0.subject.family == nil && [.unreadable, .unrecognized].contains($0.subject.kind)
        }
        report.unjudged =
            production.unjudged
            + unknown.map { finding in
                finding.count.counting("\(finding.subject.kind.rawValue) fixture")
                    + (finding.examples.first.map { ", such as \($0)" } ?? "")
            }
        report.findings = []
        report.signers = []
        report.period = production.period
        report.actions = [production.summary]
        let compared = comparison.recent.variants.filter(isCompared)
        report.problems =
            production.problems(comparing: families)
            + families.subtracting(compared.map(\.family)).sorted().map {
                "production has no record of \($0) that counts"
            }
        if compared.isEmpty, report.problems.isEmpty { report.problems = ["production has no record that counts"] }
        guard report.problems.isEmpty else { return report }

        let gaps = compared.map(comparison.gaps)
        let groups = Group.all(in: gaps)
        let intended = Set(
            groups.filter { accepted.contains(comparison.subject(ofGap: $0.features[0]).id) }.flatMap(\.features))
        let coverage = Coverage(of: gaps.map { $0.keeping { !intended.contains($0) } }) {
            comparison.subject(ofGap: $0).id
        }
        let surplus = comparison.findings(ofSurplusIn: comparison.fixtures.variants.filter(isCompared), beside: groups)
        report.coverage = coverage
        report.findings = judged(groups.map(comparison.finding(ofGap:)) + surplus, at: coverage.share).ranked
        return report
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
            Finding.Subject(.lowCoverage), severity: .error, count: 0, outOf: 0,
            message:
                "The fixtures cover \(coverage.percent) of production, less than the \(leastCoverage.percent) asked for."
        )
        return notes + (coverage < leastCoverage ? [shortfall] : [])
    }
}
