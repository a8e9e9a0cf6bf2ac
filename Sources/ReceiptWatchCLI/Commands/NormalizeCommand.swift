import ReceiptFindings
import ReceiptFormats
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

extension Option {
    fileprivate static let rowFormat: Option = .format(["json", "csv"])
    fileprivate static let form: Option = Option(
        "as", .choice(["transactions", "verify-response"]), help: "What to write for each record (default transactions)"
    )
}

extension Command {
    static let normalize: Command = Command(
        name: "normalize", operands: "PATH…", operandCount: 1...Int.max,
        summary: "Write each record's transactions with the same fields, whatever its format",
        examples: [
            ("receiptwatch normalize receipts.jsonl > transactions.jsonl", "One JSON line for each transaction"),
            ("receiptwatch normalize export/ --format csv --output transactions.csv", "The same for a spreadsheet"),
            (
                "receiptwatch normalize receipt.b64 --as verify-response",
                "A receipt as verifyReceipt would give it back"
            ),
        ],
        ownOptions: [.rowFormat, .form, .output] + Option.reading
    ) { settings in
        let isCSV = settings[.rowFormat] == "csv"
        let isResponse = settings[.form] == "verify-response"
        guard !(isCSV && isResponse) else { throw Failure("--as verify-response writes JSON, not CSV") }
        var scan = try settings.scan()
        scan.readsProfiles = false
        let dumps = try settings.dumps(at: settings.operands)
        let file = try OutputFile(settings[.output])
        let now = settings.now
        let result: Scan.Result
        do {
            if isCSV {
                try file.write(Array(CSVWriter.row(ExaminedRecord.transactionKeys).utf8))
                scan.outputs = [Scan.Output(render: writeRows, write: file.write)]
            } else {
                scan.outputs = [.jsonLines(to: file) { isResponse ? $0.verifyResponses(now: now) : $0.transactions }]
            }
            result = try scan.runShowingProgress(dumps)
        } catch is ClosedPipe {
            return .clean
        }
        try file.finish()

        let schemas = scan.examiner.reader.schemas
        var report = Report(of: result.profile, schemas: schemas, today: now.day)
        report.account(for: result.sources, problems: result.problems)
        let omissions = omissions(from: result.profile) { !isResponse || schemas[$0]?.envelope != .json }
        (report.problems + omissions).forEach(Terminal.complain)
        for name in Set(report.groups.map(\.group.family)).sorted()
        where !isResponse
            && schemas[name]?.fields.allSatisfy({ $0.entity != .purchase && $0.documents.isEmpty }) == true
        {
            Terminal.complain("\(name) gives no transactions, since its schema marks no purchase with x-entity")
        }
        if let deviating = report.verdicts.first(where: { $0.name == Verdict.deviates.rawValue })?.count, deviating > 0
        {
            Terminal.complain(
                "not fully understood, so values may be missing: \(deviating.counting("record")); scan says why")
        }
        return !report.problems.isEmpty ? .incomplete : omissions.isEmpty ? .clean : .findings
    }

    @Sendable private static func writeRows(of record: ExaminedRecord, to output: inout [UInt8]) {
        for transaction in record.transactions {
            output += CSVWriter.row(ExaminedRecord.transactionKeys.map { transaction[$0]?.scalarText ?? "" }).utf8
        }
    }

    /// The records that gave no output though they were not empty.
    private static func omissions(from profile: Profile, isWritable: (_ family: String) -> Bool) -> [String] {
        var counts: [String: Int] = [:]
        for (key, cell) in profile.cells {
            counts["unreadable; scan says why", default: 0] += cell.verdicts[.unreadable] ?? 0
            counts["of no known family", default: 0] += cell.verdicts[.unrecognized] ?? 0
            if key.isForeign {
                counts["of another app", default: 0] += cell.records
            } else if let family = key.family, !isWritable(family) {
                counts["neither PKCS#7 nor iOS 6 receipts", default: 0] += cell.records
            }
        }
        return counts.filter { $0.value > 0 }.map { "left out \($1.counting("record")): \($0)" }.sorted()
    }
}

extension ExaminedRecord {
    fileprivate func verifyResponses(now: Instant) -> [JSON] {
        cellKey.isForeign ? [] : [reading.receipt?.verifyResponse(now: now)].compactMap(\.self)
    }
}
