import ReceiptFindings
import ReceiptFixtures
import ReceiptScan
import ReceiptWire

extension Option {
    static let against: Option = Option(
        "against", .path("PATH"), repeatable: true,
        help: "Production, as profiles, a history or dumps (default --history)")
    fileprivate static let minCoverage: Option = Option(
        "min-coverage", .text("PERCENT"), help: "Fail below this coverage, and for nothing else")
    fileprivate static let recentDays: Option = Option(
        "recent-days", .text("DAYS"), help: "How many of production's newest days count (default 7)")
    fileprivate static let only: Option = Option(
        "only-family", .text("FAMILY"), repeatable: true, help: "A family to compare (default all)")
    static let fixtures: Option = Option(
        "fixtures", .path("PATH"), repeatable: true, help: "The test receipts, for a finding of the fixtures command")

    static let fixturesCheck: [Option] = [.minCoverage, .recentDays, .only]
}

extension Command {
    static let fixtures: Command = Command(
        name: "fixtures", operands: "PATH…", operandCount: 1...Int.max,
        summary: "Report how far test receipts are from what production sends",
        examples: [
            (
                "receiptwatch fixtures tests/receipts --against history.db",
                "What the tests miss, and what they still assume"
            ),
            (
                "receiptwatch fixtures tests/receipts --against production.profile --min-coverage 95 --max-age 7",
                "In CI"
            ),
        ],
        ownOptions: [.against] + Option.fixturesCheck + ReportOutput.options + [.history, .maxAge]
            + Option.reading
    ) { settings in
        let against = settings.all(.against)
        guard !against.isEmpty || settings[.history] != nil else {
            throw Failure("fixtures needs --against PATH or --history DB")
        }
        let output = try ReportOutput(settings)
        let scan = try settings.scan()
        var production = try Traffic(
            at: against, history: against.isEmpty ? settings[.history] : nil, scan: scan, settings: settings)
        try production.requireRecent(settings)
        let report = try settings.fixturesReport(on: settings.operands, against: production, scan: scan)
        return try output.deliver(report) { $0?.isOfFixtures == true && settings.all(.only).isEmpty }
    }
}

extension Settings {
    func fixturesReport(on paths: [String], against production: Traffic, scan: Scan) throws -> Report {
        let schemas = scan.examiner.reader.schemas
        var check = FixtureCheck(schemas: schemas, today: now.day)
        check.recentDays = try count(.recentDays, in: 1...36_500) ?? check.recentDays
        check.families = Set(try all(.only).map { try schemas.family(named: $0).name })
        check.leastCoverage = try parsed(.minCoverage, expecting: "a percentage such as 95", Double.init(share:))
        let inForce = try acceptanceFile().acceptances.filter { $0.until.map { $0 >= now.day } ?? true }
        check.accepted = Set(inForce.map(\.id))
        let fixtures = try scan.forFixtures.runShowingProgress(dumps(at: paths))
        var report = check.report(on: fixtures.profile, against: production.profile)
        report.account(for: fixtures.sources + production.sources, problems: fixtures.problems + production.problems)
        return report
    }
}

extension Scan {
    /// The flags that say whose records count and in which columns they are describe production, not its fixtures.
    fileprivate var forFixtures: Scan {
        var reader = examiner.reader
        reader.ignoresSignatures = true
        var scan = Scan(examiner: Examiner(reader: reader, now: examiner.now))
        scan.jobs = jobs
        return scan
    }
}

extension Double {
    /// Reads `95`, `95%` or `0.95`.
    fileprivate init?(share text: String) {
        let isPercent = text.hasSuffix("%")
        guard let number = Double(text.dropLast(isPercent ? 1 : 0)), (0...100).contains(number) else { return nil }
        self = isPercent || number > 1 ? number / 100 : number
    }
}
