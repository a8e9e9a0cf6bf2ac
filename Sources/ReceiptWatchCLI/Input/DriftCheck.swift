import ReceiptDrift
import ReceiptFindings
import ReceiptScan

extension Option {
    static let baseline: Option = Option(
        "baseline", .path("PATH"), repeatable: true,
        help: "Compare with these dumps or profiles instead of with earlier days")
}

/// All that `drift` reports. Whatever looks a finding up by its id asks here, so that it misses none.
struct DriftCheck {
    let drift: Drift
    let catalogs: CatalogInput?
    private let traffic: Traffic
    private let baseline: Traffic?
    private let expectations: [Expectation]
    private let examiner: Examiner

    init(of traffic: Traffic, scan: Scan, settings: Settings) throws {
        let schemas = scan.examiner.reader.schemas
        self.traffic = traffic
        examiner = scan.examiner
        expectations = try settings.expectations(schemas: schemas)
        catalogs = try CatalogInput(settings)
        baseline = try settings.all(.baseline).nonEmpty.map { try Traffic(at: $0, scan: scan, settings: settings) }
        drift = Drift(of: traffic.profile, baseline: baseline?.profile, schemas: schemas, today: settings.now.day)
    }

    func report() throws -> Report {
        var report = drift.report
        report.account(for: traffic.sources, problems: traffic.problems + (baseline?.problems ?? []))
        if baseline?.profile.cells.keys.contains(where: \.isBelievable) == false {
            report.problems.append("the baseline has no believable record of any known family")
        }
        report.findings += expectations.compactMap { $0.finding(in: traffic.profile, today: report.today) }
        report.unjudged += traffic.profile.gaps(inChecksOf: examiner.contracts)
        try catalogs?.check(against: traffic.profile, schemas: examiner.reader.schemas, into: &report)
        return report
    }

    /// Also one that `drift` shows under another, as `scan` shows it on its own.
    func finding(id: String) throws -> Finding? {
        let all = try report().findings + drift.ungroupedFindings
        return all.first { $0.id == id }
    }
}
