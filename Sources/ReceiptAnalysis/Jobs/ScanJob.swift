import ReceiptDrift
import ReceiptDumps
import ReceiptFindings
import ReceiptProfile
import ReceiptReports

/// Asks what is wrong with single records.
package struct ScanRequest {
    package var sources: [any RecordSource]
    package var expectations: [Expectation] = []
    /// Where the days that are read get stored.
    package var history: HistoryUpdate?
    /// Gets the profile once all is read, and before anything is stored.
    package var afterReading: (Profile) throws -> Void = { _ in }

    package init(sources: [any RecordSource]) { self.sources = sources }
}

extension Analysis {
    package func report(for request: ScanRequest) throws -> Report {
        var scan = scan
        scan.keepsFileProfiles = request.history != nil
        let result = try scan.run(request.sources)
        let profile = result.profile
        try request.afterReading(profile)

        var judgement = Judgement(
            findings: profile.findings(schemas: schemas, learning: learningAdvice), problems: result.problems,
            unjudged: profile.gapsInReading(schemas: schemas)
                + profile.gaps(inChecksOf: scan.examiner.checker.contracts))
        // A fragment may hold no known record. Drift checks the merged table.
        if scan.examiner.tableOfFragment == nil { judgement.requireKnownRecords(in: profile, from: result.sources) }

        var actions: [String] = []
        var searched: Set<Finding.Category> = []
        if let history = request.history {
            // This scan is one part of many. Only drift can say whether enough came, or whether a finding is over.
            do { actions = try history.store(result).actions } catch {
                judgement.problems.append("\(error); nothing was stored")
            }
        } else {
            judgement.findings += request.expectations.compactMap { $0.finding(in: profile, today: today) }
            searched = [.record, .expectation]
        }

        var report = assemble(on: profile, from: result.sources, saying: judgement, searched: searched)
        report.actions = actions
        report.trends = trends(of: profile)
        return report
    }
}
