import ReceiptFindings
import ReceiptProfile
import ReceiptReports
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// The one place that turns inputs into a report. Each job has a request, and a file in `Jobs`.
///
/// A job loads its traffic, asks the judges, and hands what they say to `assemble`.
package struct Analysis {
    /// How dumps are read.
    package var scan: Scan
    package var acceptances: [Acceptance] = []
    /// The least severity that fails the run. Nil if none does.
    package var threshold: Severity? = .warning
    /// How many days old the newest record may be. Nil leaves dumps unchecked, and gives a history the default.
    package var mostDaysOld: Int?
    /// False where a step that failed already explains why the records are old.
    var checksAge: Bool = true
    /// The longest that any source of `run` may be quiet. For records, it takes the place of `mostDaysOld`.
    var mostDaysOldOfSources: Int?
    /// Whether a finding that was already known passes.
    package var failsOnlyOnNews: Bool = false
    /// Whether reports get the series behind charts, which take time to work out.
    package var includesTrends: Bool = false
    package var learningAdvice: LearningAdvice = LearningAdvice()

    package static let defaultMostDaysOld: Int = 2

    package init(scan: Scan) { self.scan = scan }

    var schemas: SchemaSet { scan.schemas }
    var today: Day { scan.examiner.now.day }

    /// - Parameters:
    ///   - profile: The records that the report sums up.
    ///   - sources: All that was read.
    ///   - judgement: What the judges said.
    ///   - searched: The categories of which the job finds every open finding, so that it can call an acceptance stale.
    func assemble(
        on profile: Profile, from sources: [SourceSummary], saying judgement: Judgement,
        searched: Set<Finding.Category>
    ) -> Report {
        var report = Report(summarizing: profile, today: today)
        report.sources = sources
        report.findings = judgement.findings
        report.problems = judgement.problems
        report.unjudged = judgement.unjudged
        report.notChecked = judgement.notChecked
        report.threshold = threshold
        report.failsOnlyOnNews = failsOnlyOnNews
        // A job that was not done in full may have missed any finding.
        report.apply(acceptances, searched: judgement.problems.isEmpty ? searched : [])
        return report
    }

    func trends(of profile: Profile) -> Trends { includesTrends ? Trends(of: profile, schemas: schemas) : Trends() }

    /// What could not be read, and whether the export looks dead.
    func problems(of traffic: Traffic) -> [String] {
        traffic.problems + [ageProblem(of: traffic.profile, inHistory: traffic.firstHistory)].compactMap(\.self)
    }

    /// Dumps may be old on purpose, unlike a history, so they are only held against a limit that was given.
    func ageProblem(of profile: Profile, inHistory path: String? = nil) -> String? {
        guard checksAge, path != nil || mostDaysOld != nil else { return nil }
        let limit = mostDaysOldOfSources ?? mostDaysOld ?? Self.defaultMostDaysOld
        return profile.ageProblem(mostDaysOld: limit, today: today).map { age in path.map { "\($0): \(age)" } ?? age }
    }
}

extension Judgement {
    /// Adds the problem that there is nothing to judge, if that is so.
    mutating func requireKnownRecords(in profile: Profile, from sources: [SourceSummary]) {
        guard let problem = profile.emptinessProblem(besides: problems) else { return }
        let advice = sources.lazy.compactMap { source in source.advice.map { ". \(source.path): \($0)" } }.first
        problems.append(problem + (advice ?? ""))
    }
}
