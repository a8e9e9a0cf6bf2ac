import ReceiptFindings
import ReceiptScan
import ReceiptWire

extension Command {
    static let scan: Command = Command(
        name: "scan", operands: "PATH…", operandCount: 1...Int.max,
        summary: "Classify every record of files, folders or standard input (-), and report findings",
        examples: [
            ("receiptwatch scan receipts.csv.gz", "Scan an export; its layout is detected"),
            (
                "receiptwatch scan export/ --app com.example.app --time-column received_at --id-column id",
                "Date the findings and name the rows"
            ),
            ("psql -c 'COPY receipts TO STDOUT' | receiptwatch scan - --format json", "Scan a table without saving it"),
        ],
        ownOptions: [ReportFormat.option, .output, .all, .failOn, .records, .profile, .quarantine] + Option.reading
    ) { settings in
        var scan = try settings.scan()
        let dumps = try settings.dumps(at: settings.operands)
        let output = try ReportOutput(settings)
        let records = try settings[.records].map { try OutputFile($0) }
        let quarantine = try settings[.quarantine].map { try OutputFile($0, isPrivate: true) }
        let profile = try settings[.profile].map { try OutputFile($0) }
        if let records { scan.outputs.append(.jsonLines(to: records) { [$0.summary] }) }
        if let quarantine { scan.outputs.append(.jsonLines(to: quarantine) { $0.quarantined.map { [$0] } ?? [] }) }

        let result = try scan.runShowingProgress(dumps)
        let schemas = scan.examiner.reader.schemas
        try records?.finish()
        try quarantine?.finish()
        try profile?.finish(with: result.profile.encoded(schemas: schemas))
        var report = Report(of: result.profile, schemas: schemas, today: settings.now.day)
        report.account(for: result.sources, problems: result.problems)
        return try output.deliver(report)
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
