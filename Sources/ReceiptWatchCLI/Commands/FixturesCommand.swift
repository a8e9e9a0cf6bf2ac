import ReceiptAnalysis
import ReceiptFixtures
import ReceiptSchemas
import ReceiptWire

extension Option {
    static let against: Option = Option(
        "against", .path("PATH"), repeatable: true,
        help: "Production, as profiles, a history or dumps (default --history)")
    fileprivate static let minCoverage: Option = Option(
        "min-coverage", .text("PERCENT"), help: "Fail below this coverage, and for nothing else")
    fileprivate static let recentDays: Option = Option(
        "recent-days", .text("DAYS"), help: "How many of production's newest days count (default 7)")
    fileprivate static let onlyFamily: Option = Option(
        "only-family", .text("FAMILY"), repeatable: true, help: "A family to compare (default all)")
    static let fixtures: Option = Option(
        "fixtures", .path("PATH"), repeatable: true, help: "The test receipts, for a finding of the fixtures command")

    static let fixturesCheck: [Option] = [.minCoverage, .recentDays, .onlyFamily]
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
        guard let production = try settings.traffic(namedBy: .against) else {
            throw Failure("fixtures needs --against PATH or --history DB")
        }
        var analysis = try settings.analysis()
        let output = try ReportOutput(settings, for: &analysis)
        let fixtures = try settings.fixtures(at: settings.operands, schemas: analysis.scan.schemas)
        return try output.deliver(analysis.report(for: FixturesRequest(fixtures: fixtures, production: production)))
    }
}

extension Settings {
    func fixtures(at paths: [String], schemas: SchemaSet) throws -> Fixtures {
        var check = FixtureCheck(schemas: schemas, today: now.day)
        check.recentDays = try count(.recentDays, in: 1...36_500) ?? check.recentDays
        check.families = Set(try all(.onlyFamily).map { try schemas.family(named: $0).name })
        check.leastCoverage = try parsed(.minCoverage, expecting: "a percentage such as 95", Double.init(share:))
        check.accepted = Set(try acceptanceFile().acceptances.filter { !$0.hasExpired(on: now.day) }.map(\.id))
        return Fixtures(sources: try dumps(at: paths), check: check)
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
