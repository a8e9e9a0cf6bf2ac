import ReceiptFindings
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// Compares a team's test receipts with production, both ways.
package struct FixtureCheck {
    package struct Options {
        /// How many of production's newest days are the present.
        package var days: Int = 7
        /// The families to compare, or none for all.
        package var families: Set<String> = []
        /// With one, the coverage alone decides whether the run fails.
        package var leastCoverage: Double?
        /// The ids of findings whose differences are intended.
        package var accepted: Set<String> = []

        package init() {}
    }

    /// A gap in less of its family's traffic than this is only a note.
    private static let leastShareToWarn: Double = 0.01
    /// Something is gone, rather than rare, when so many records should have had it.
    private static let leastMissedToWarn: Double = 20

    private let profile: Profile
    private let options: Options
    private let schemas: SchemaSet
    private let today: Day
    private let recentCells: [CellKey: Cell]
    private let fixtures: Inventory
    private let recent: Inventory
    private let earlier: Inventory

    /// `profile` is that of the fixtures, read without regard to their signatures.
    package init(of profile: Profile, against production: Profile, options: Options, schemas: SchemaSet, today: Day) {
        self.profile = profile
        self.options = options
        self.schemas = schemas
        self.today = today
        let cells = production.production
        let start = Profile(cells: cells).newestDay(today: today)?.advanced(by: 1 - options.days)
        func isRecent(_ key: CellKey) -> Bool { key.day.flatMap { day in start.map { day >= $0 } } ?? true }
        recentCells = cells.filter { isRecent($0.key) }
        fixtures = Inventory(profile.cells.filter(\.key.isBelievable), schemas: schemas)
        recent = Inventory(recentCells, schemas: schemas)
        earlier = Inventory(cells.filter { !isRecent($0.key) }, schemas: schemas)
    }

    package var report: Report {
        var report = Report(of: profile, schemas: schemas, today: today)
        let days = recentCells.keys.compactMap(\.day)
        (report.findings, report.signers) = ([], [])
        report.period = days.min().flatMap { first in days.max().map { first...$0 } }
        report.unjudged = unjudged
        let compared = recent.specimens.filter { options.families.isEmpty || options.families.contains($0.family) }
        guard !compared.isEmpty else {
            report.problems.append("production has no believable record of any family to compare; is --trust missing?")
            return report
        }
        let gaps = compared.map { specimen in
            Difference(specimen: specimen, features: fixtures.gaps(in: specimen).map(retired))
        }
        let groups = Group.all(in: gaps)
        let intended = Set(
            groups.filter { options.accepted.contains(subject(ofGap: $0.features[0]).id) }.flatMap(\.features))
        let coverage = Coverage(
            of: gaps.map { $0.keeping { !intended.contains($0) } },
            naming: { subject(ofGap: $0).id })
        report.coverage = coverage
        report.findings = (judged(groups.map(finding(ofGap:)) + outdated(beside: groups), at: coverage.share)).ranked
        return report
    }

    private var unjudged: [String] {
        let unknown = profile.cells.filter { $0.key.family == nil }.values.reduce(0) { $0 + $1.records }
        let isCut = recentCells.values.contains { $0.overflow[.shapes] != nil || $0.overflow[.issues] != nil }
        return (unknown > 0 ? ["\(unknown.counting("fixture")) of no known family"] : [])
            + (isCut ? ["all of production, whose profile holds only part of its shapes"] : [])
    }

    private func judged(_ findings: [Finding], at coverage: Double) -> [Finding] {
        guard let least = options.leastCoverage else { return findings }
        let notes = findings.map { finding in
            var note = finding
            note.severity = .info
            return note
        }
        let shortfall = Finding(
            Finding.Subject(.lowCoverage), severity: .error, count: 0, outOf: 0,
            message: "The fixtures cover \(coverage.percent) of production, less than the \(least.percent) asked for.")
        return notes + (coverage < least ? [shortfall] : [])
    }

    /// Whether the gap is the absence of a field that the fixtures have, and production no longer sends in any object.
    private func isRetirement(_ gap: Feature) -> Bool {
        gap.aspect == .absence && fixtures.has(gap.with(.presence)) && !recent.has(gap.with(.presence))
    }

    private func retired(_ gap: Feature) -> Feature { isRetirement(gap) ? gap.inAnySort : gap }

    private func subject(ofGap gap: Feature) -> Finding.Subject { isRetirement(gap) ? gap.outdated : gap.untested }

    private func finding(ofGap group: Group) -> Finding {
        let gap = group.features[0]
        let peers = max(group.records.count, recent.count(of: gap.family, at: gap.objectPath))
        var finding = Finding(
            subject(ofGap: gap),
            severity: Share(group.records.count, of: peers).rate >= Self.leastShareToWarn ? .warning : .info,
            count: group.records.count, outOf: peers,
            message: isRetirement(gap)
                ? message(ofOutdated: gap.with(.presence)) : "Production has \(gap.words), and no fixture does.",
            firstSeen: group.days.min(), lastSeen: group.days.max(),
            examples: [group.records.example].compactMap(\.self))
        finding.related = group.features.dropFirst().map(subject(ofGap:))
        if isRetirement(gap), let example = fixtures.features[gap.with(.presence)]?.records.example {
            finding.notes = ["One such fixture is \(example)."]
        }
        return finding
    }

    private func message(ofOutdated feature: Feature) -> String {
        "The fixtures have \(feature.words), which production "
            + (earlier.features[feature]?.lastDay.map { "last sent on \($0)." } ?? "has not sent.")
    }

    /// What only the fixtures have, in objects that production does send.
    private func outdated(beside gaps: [Group]) -> [Finding] {
        let told = Set(gaps.flatMap(\.features).filter(isRetirement).map(\.outdated))
        let differences = fixtures.specimens.filter { options.families.isEmpty || options.families.contains($0.family) }
            .map { specimen in
                let surplus = recent.gaps(in: specimen).filter { feature in
                    if case .width = feature.aspect { return false }
                    return feature.sort == nil && !recent.has(feature) && feature.aspect != .absence
                        && !told.contains(feature.outdated)
                }
                return Difference(specimen: specimen, features: surplus)
            }
        let gone = Group.all(in: differences.map { $0.keeping(isGone) }).map {
            finding(ofOutdated: $0.features, .warning)
        }
        let rare = Group.all(in: differences.map { $0.keeping { !isGone($0) } }).flatMap(\.features)
        return gone
            + Dictionary(grouping: rare, by: \.family).values.map { features in
                finding(ofOutdated: features.sorted { $0.outdated.title < $1.outdated.title }, .info)
            }
    }

    private func finding(ofOutdated features: [Feature], _ severity: Severity) -> Finding {
        let records = fixtures.features[features[0]]?.records
        var finding = Finding(
            features[0].outdated, severity: severity, count: records?.count ?? 0, outOf: 0,
            message: message(ofOutdated: features[0]), examples: [records?.example].compactMap(\.self))
        finding.related = features.dropFirst().map(\.outdated)
        return finding
    }

    /// A fixture of something rare, such as a refund, is a good one, so it takes evidence to call it wrong.
    private func isGone(_ feature: Feature) -> Bool {
        let field = schemas[feature.family]?.field(at: feature.path)
        guard field?.isSeasonal != true, let before = earlier.features[feature]?.records.count else {
            return field?.lifetime.until != nil
        }
        let rate = Share(before, of: earlier.count(of: feature.family, at: feature.objectPath)).rate
        return rate * Double(recent.count(of: feature.family, at: feature.objectPath)) >= Self.leastMissedToWarn
    }
}
