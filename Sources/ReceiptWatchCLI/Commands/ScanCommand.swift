import ReceiptDumps
import ReceiptFindings
import ReceiptScan
import ReceiptWire

extension Option {
    fileprivate static let fragmentOf: Option = Option(
        "fragment-of", .text("NAME"), help: "The input is a fragment of this table, to be merged with the rest")
    fileprivate static let only: Option = Option(
        "only", .text("ID"), help: "Limit --records to the rows that one finding affects")
}

extension Command {
    static let scan: Command = Command(
        name: "scan", operands: "PATH…", operandCount: 1...Int.max,
        summary: "Classify every record of files, folders or standard input (-), and report findings",
        examples: [
            ("receiptwatch scan receipts.csv.gz", "Scan an export; its layout is detected"),
            (
                "receiptwatch scan export/ --time-column received_at --id-column id --history history.db",
                "Date the findings, name the rows and store the days"
            ),
            ("psql -c 'COPY receipts TO STDOUT' | receiptwatch scan - --format json", "Scan a table without saving it"),
            ("receiptwatch scan export/ --only 7d3fcd08 --records replay.jsonl", "List the rows of one finding"),
        ],
        ownOptions: ReportOutput.options + [
            .records, .only, .profile, .quarantine, .history, .part, .allowFewer, .contract, .fragmentOf,
        ] + Option.reading
    ) { given in
        // The fragments of one job all get its configuration, and must not all write its files.
        let settings = given.ignoringConfiguration(
            of: given[.fragmentOf] == nil ? [] : [.history, .records, .quarantine, .output])
        var scan = try settings.scan()
        scan.examiner.whole = settings[.fragmentOf]
        let schemas = scan.examiner.reader.schemas
        let files = try settings.dumps(at: settings.operands)
        let output = try ReportOutput(settings)
        let expectations = try settings.expectations(schemas: schemas)
        let history = try HistoryOutput(settings, scan: scan)
        let records = try settings[.records].map { try OutputFile($0) }
        let quarantine = try settings[.quarantine].map { try OutputFile($0, isPrivate: true) }
        let profile = try settings[.profile].map { try OutputFile($0) }
        let isListed = try settings[.only].map { try selector(for: $0.lowercased(), scan: scan, settings: settings) }
        if let records { scan.outputs.append(.jsonLines(to: records) { isListed?($0) ?? true ? [$0.summary] : [] }) }
        if let quarantine { scan.outputs.append(.jsonLines(to: quarantine) { $0.quarantined.map { [$0] } ?? [] }) }
        scan.keepsFileProfiles = history != nil
        scan.readsProfiles = records == nil

        let result = try scan.runShowingProgress(files)
        try records?.finish()
        try quarantine?.finish()
        try profile?.finish(with: result.profile.encoded(schemas: schemas))

        var report = Report(of: result.profile, schemas: schemas, today: settings.now.day)
        report.account(for: result.sources, problems: result.problems)
        // A fragment may be all nulls or junk. Whether the whole is, is for drift to say.
        if scan.examiner.whole != nil { report.problems = result.problems }
        // One scan may be one part of many, so with a history it is for drift to say whether enough came.
        if history == nil {
            report.findings += expectations.compactMap { $0.finding(in: result.profile, today: report.today) }
        }
        report.unjudged += result.profile.gaps(inChecksOf: scan.examiner.contracts)
        do { report.actions = try history?.store(result) ?? [] } catch {
            report.problems.append("\(error); nothing was stored")
        }
        if output.showsTrends { report.trends = Trends(of: result.profile, schemas: schemas) }
        // What one night's dump lacks may still be open in the history.
        return try output.deliver(report) { kind in
            history == nil && kind.map { !$0.isDrift && !$0.isOfCatalog && !$0.isOfFixtures } ?? false
        }
    }

    /// A finding of `drift` is known only once all the days have been seen, so files are read twice for it.
    private static func selector(for id: String, scan: Scan, settings: Settings) throws
        -> @Sendable (ExaminedRecord) -> Bool
    {
        guard settings[.records] != nil else { throw Failure("--only needs --records FILE") }
        let paths = settings.operands.filter { DumpFile.list([$0]).allSatisfy { $0.size > 0 || !$0.isNamed } }
        let traffic = try Traffic(at: paths, history: settings[.history], scan: scan, settings: settings)
        let check = try DriftCheck(of: traffic, scan: scan, settings: settings)
        let drift = check.drift
        let finding = try check.finding(id: id)
        guard finding != nil || paths != settings.operands else { throw Failure("these records have no finding \(id)") }
        guard finding?.countsMissingRecords != true else {
            throw Failure("\(id) is about records that did not come, so it has no rows")
        }
        let subjects = finding.map { [$0.subject] + $0.related } ?? []
        let isChanged = drift.selector(for: subjects)
        return { record in
            record.remarks.contains { $0.counts && ($0.issue.subject.id == id || subjects.contains($0.issue.subject)) }
                || isChanged(record)
        }
    }
}

extension Scan.Output {
    static func jsonLines(to file: OutputFile, _ lines: @escaping @Sendable (ExaminedRecord) -> [JSON]) -> Scan.Output {
        Scan.Output(
            render: { record, output in
                for line in lines(record) {
                    line.write(to: &output)
                    output.append(.newline)
                }
            }, write: file.write)
    }
}
