import ReceiptDrift
import ReceiptFindings
import ReceiptScan

extension Option {
    fileprivate static let baseline: Option = Option(
        "baseline", .path("PATH"), repeatable: true,
        help: "Compare with these dumps or profiles instead of with earlier days")
}

extension Command {
    static let drift: Command = Command(
        name: "drift", operands: "[PATH…]", operandCount: 0...Int.max,
        summary: "Report what scan finds, and what changed over the days of dumps, profiles or the history",
        examples: [
            ("receiptwatch drift --history history.db --format html --output report.html", "The morning report"),
            ("receiptwatch drift export/ --time-column received_at --by app_version", "Straight from dumps"),
            ("receiptwatch drift november.profile --baseline october.profile", "One set against another"),
        ],
        ownOptions: ReportOutput.options + [.history, .maxAge, .baseline, .contract] + CatalogInput.options
            + Option.reading
    ) { settings in
        guard !settings.operands.isEmpty || settings[.history] != nil else {
            throw Failure("drift needs a PATH or --history DB")
        }
        let scan = try settings.scan()
        let schemas = scan.examiner.reader.schemas
        let (output, expectations) = (try ReportOutput(settings), try settings.expectations(schemas: schemas))
        let catalogs = try CatalogInput(settings)
        var traffic = try Traffic(at: settings.operands, history: settings[.history], scan: scan, settings: settings)
        try traffic.requireRecent(settings)
        let baseline =
            settings.all(.baseline).isEmpty
            ? nil : try Traffic(at: settings.all(.baseline), scan: scan, settings: settings)

        var report = Drift(of: traffic.profile, baseline: baseline?.profile, schemas: schemas, today: settings.now.day)
            .report
        report.account(for: traffic.sources, problems: traffic.problems + (baseline?.problems ?? []))
        if baseline?.profile.cells.keys.contains(where: \.isBelievable) == false {
            report.problems.append("the baseline has no believable record of any known family")
        }
        report.findings += expectations.compactMap { $0.finding(in: traffic.profile, today: report.today) }
        report.unjudged += traffic.profile.gaps(inChecksOf: scan.examiner.contracts)
        if output.showsTrends { report.trends = Trends(of: traffic.profile, schemas: schemas) }
        try catalogs?.check(against: traffic.profile, schemas: schemas, into: &report)
        return try output.deliver(report) { $0?.isOfFixtures != true && (catalogs != nil || $0?.isOfCatalog != true) }
    }

    static let merge: Command = Command(
        name: "merge", operands: "PROFILE…", operandCount: 1...Int.max,
        summary: "Add profiles up. A record that is in two of them counts twice",
        examples: [("receiptwatch merge parts/ --output all.profile", "Every profile in a folder")],
        ownOptions: [.output, .schemas]
    ) { settings in
        let schemas = try settings.schemaSet()
        var (sum, reader) = (Profile(), ProfileReader(schemas: schemas))
        for file in try settings.dumps(at: settings.operands) { sum.merge(try reader.read(fileAt: file.path)) }
        try OutputFile(settings[.output]).finish(with: Profile(merging: [sum]).encoded(schemas: schemas))
        return .clean
    }
}
