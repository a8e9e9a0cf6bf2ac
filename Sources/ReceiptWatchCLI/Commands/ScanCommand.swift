import ReceiptAnalysis
import ReceiptDumps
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
        ] + CatalogInput.options + Option.reading,
        commonOptions: Option.mainColumns
    ) { given in
        // The fragments of one job all get its configuration, and must not all write its files.
        let settings = given.ignoringConfiguration(
            of: given[.fragmentOf] == nil ? [] : [.history, .records, .quarantine, .output])
        var analysis = try settings.analysis()
        analysis.scan.examiner.tableOfFragment = settings[.fragmentOf]
        let schemas = analysis.scan.schemas
        var request = ScanRequest(sources: try settings.dumps(at: settings.operands))
        let output = try ReportOutput(settings, for: &analysis)
        request.expectations = try settings.expectations(schemas: schemas)
        request.history = try settings.historyUpdate(schemas: schemas)

        let records = try settings[.records].map { try OutputFile($0) }
        let quarantine = try settings[.quarantine].map { try OutputFile($0, isPrivate: true) }
        let profile = try settings[.profile].map { try OutputFile($0) }
        let isListed = try settings[.only].map { try selector(for: $0.lowercased(), in: analysis, settings: settings) }
        if let records {
            analysis.scan.outputs.append(.jsonLines(to: records) { isListed?($0) == false ? [] : [$0.summary] })
            analysis.scan.readsProfiles = false
            analysis.scan.options.answersLive = records.isLive
        }
        if let quarantine {
            analysis.scan.outputs.append(.jsonLines(to: quarantine) { $0.quarantined.map { [$0] } ?? [] })
        }
        request.afterReading = { counts in
            try records?.finish()
            try quarantine?.finish()
            try profile?.finish(with: counts.encoded(schemas: schemas))
        }
        return try output.deliver(analysis.report(for: request))
    }

    /// A finding of `drift` is known only once all the days have been seen, so files are read twice for it.
    private static func selector(for id: String, in analysis: Analysis, settings: Settings) throws
        -> @Sendable (ExaminedRecord) -> Bool
    {
        guard settings[.records] != nil else { throw Failure("--only needs --records FILE") }
        let rereadable = settings.operands.filter { DumpFile.list([$0]).allSatisfy { $0.size > 0 || !$0.isNamed } }
        let request = try settings.driftRequest(on: rereadable, schemas: analysis.scan.schemas)
        let lookup = try FindingLookup(id: id, in: request, analysis: analysis)
        guard lookup.finding != nil || rereadable != settings.operands else {
            throw Failure("these records have no finding \(id); give the same flags as to the command that reported it")
        }
        guard lookup.finding?.countsMissingRecords != true else {
            throw Failure("\(id) is about records that did not come, so it has no rows")
        }
        guard lookup.finding.map({ $0.subject.kind.row.category == .catalog && $0.count == 0 }) != true else {
            throw Failure("nobody has lately bought the product of \(id), so it has no rows")
        }
        guard lookup.finding?.isDifferenceOfCounts != true else {
            throw Failure(
                "\(id) comes from counts that keep no ids, so it has no rows; reconcile --affected lists the purchases")
        }
        return lookup.selector
    }
}
