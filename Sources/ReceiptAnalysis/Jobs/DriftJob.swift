import ReceiptCatalog
import ReceiptDrift
import ReceiptFindings
import ReceiptProfile
import ReceiptReports
import ReceiptWire

/// Asks what is wrong with single records, and what changed over the days.
package struct DriftRequest {
    package var traffic: Traffic.Input
    /// What to compare with, instead of earlier days.
    package var baseline: Traffic.Input?
    package var expectations: [Expectation] = []
    /// With these, the report includes the catalog check.
    package var catalogs: Catalogs?

    package init(traffic: Traffic.Input) { self.traffic = traffic }
}

extension Analysis {
    package func report(for request: DriftRequest) throws -> Report { try DriftJob(request, in: self).report }
}

/// All that `drift` finds. A finding is also looked up here by its id, so that none is missed.
package struct DriftJob {
    let traffic: Traffic
    let drift: Drift
    private let baseline: Traffic?
    private let expectations: [Expectation]
    private let catalogCheck: CatalogCheck?
    private let analysis: Analysis

    init(_ request: DriftRequest, in analysis: Analysis) throws {
        let needs = Traffic.Needs(hasDetails: true, productsSince: request.catalogs?.windowStart(today: analysis.today))
        self.init(
            of: try Traffic(loading: request.traffic, with: analysis.scan, needs: needs),
            baseline: try request.baseline.map {
                try Traffic(loading: $0, with: analysis.scan, needs: Traffic.Needs(hasDetails: true))
            },
            expectations: request.expectations, catalogs: request.catalogs, in: analysis)
    }

    package init(
        of traffic: Traffic, baseline: Traffic? = nil, expectations: [Expectation] = [], catalogs: Catalogs? = nil,
        in analysis: Analysis
    ) {
        self.traffic = traffic
        self.baseline = baseline
        self.expectations = expectations
        self.analysis = analysis
        drift = Drift(
            of: traffic.profile, baseline: baseline?.profile, schemas: analysis.schemas, today: analysis.today)
        catalogCheck = catalogs.map { analysis.check($0, against: traffic.profile) }
    }

    package var report: Report { report(after: Judgement()) }

    /// `earlier` is what the steps before this one had to say, and `searched` the categories that they looked for.
    func report(after earlier: Judgement, searched: Set<Finding.Category> = []) -> Report {
        var all = earlier
        all.add(judgement)
        let searched = searched.union([.record, .expectation, .drift])
        var report = analysis.assemble(
            on: traffic.profile, from: traffic.sources, saying: all,
            searched: catalogCheck == nil ? searched : searched.union([.catalog]))
        report.trends = analysis.trends(of: traffic.profile)
        if let catalogCheck { report.addCatalogs(of: catalogCheck) }
        describeChecks(in: &report)
        return report
    }

    private func describeChecks(in report: inout Report) {
        if report.total > 0 {
            report.checks.append("The format, signatures and consistency of \(report.total.counting("record")).")
            let days = traffic.profile.days.count.counting("day")
            report.checks.append(
                baseline == nil ? "Changes in fields, prices and volume over \(days)." : "Changes since the baseline.")
        }
        func note(_ subject: String, isChecked: Bool, otherwise reason: String) {
            if isChecked {
                report.checks.append(subject + ".")
            } else {
                report.checksLeftOut.append("\(subject): \(reason).")
            }
        }
        note(
            "The store's products against the server's", isChecked: catalogCheck != nil,
            otherwise: "no catalogs are configured")
        note(
            "What your own services accept", isChecked: !analysis.scan.examiner.checker.contracts.isEmpty,
            otherwise: "no contract is configured")
        if !expectations.isEmpty {
            report.checks.append("\(expectations.count.counting("expectation")) of what must keep arriving.")
        }
    }

    /// A test for the records that hold the product of a finding of the catalog check.
    func purchaseSelector(for finding: Finding) -> (@Sendable (ProfiledRecord) -> Bool)? {
        catalogCheck?.selector(for: finding)
    }

    /// Also finds one that `drift` shows under another, since `scan` shows it on its own.
    func finding(id: String) -> Finding? {
        judgement.findings.first { $0.id == id } ?? ungrouped.findings.first { $0.id == id }
    }

    private var ungrouped: Judgement {
        drift.judgement(besides: traffic.profile.findings(schemas: analysis.schemas, learning: analysis.learningAdvice))
    }

    private var judgement: Judgement {
        let profile = traffic.profile
        var judgement = Judgement(
            problems: analysis.problems(of: traffic) + (baseline?.problems ?? []),
            unjudged: profile.gapsInReading(schemas: analysis.schemas))
        judgement.requireKnownRecords(in: profile, from: traffic.sources)
        if let baseline, !baseline.profile.hasBelievableRecords {
            judgement.problems.append("the baseline has no believable record of any known family; scan says why")
        }

        var drifted = ungrouped
        let firstDay = baseline == nil ? profile.period(today: analysis.today)?.lowerBound : nil
        drifted.findings = Grouping(schemas: analysis.schemas, firstDay: firstDay).grouped(drifted.findings)
        judgement.add(drifted)
        judgement.findings += expectations.compactMap { $0.finding(in: profile, today: analysis.today) }
        judgement.unjudged += profile.gaps(inChecksOf: analysis.scan.examiner.checker.contracts)
        if let catalogCheck { judgement.add(catalogCheck.judgement) }
        return judgement
    }
}
