import ReceiptFindings
import ReceiptProfile
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

extension Option {
    fileprivate static let rowFormat: Option = .format(["json", "csv"])
    fileprivate static let keep: Option = Option(
        "keep", .text("NAME"), repeatable: true, help: "A column to copy into each line, under the key 'kept'")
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
                "receiptwatch normalize export/ --time-column received_at --keep user_id",
                "With what it takes to join them to your own tables"
            ),
            (
                "receiptwatch normalize receipt.b64 --as verify-response",
                "A receipt as verifyReceipt would give it back"
            ),
        ],
        ownOptions: [.rowFormat, .form, .keep, .output] + Option.reading,
        commonOptions: Option.mainColumns
    ) { settings in
        let isCSV = settings[.rowFormat] == "csv"
        let isResponse = settings[.form] == "verify-response"
        guard !(isCSV && isResponse) else { throw Failure("--as verify-response writes JSON, not CSV") }
        var scan = try settings.scan()
        scan.readsProfiles = false
        let kept =
            isResponse ? [] : settings.all(.keep).distinct
        scan.options.keptColumns = kept
        let dumps = try settings.dumps(at: settings.operands)
        let file = try OutputFile(settings[.output])
        scan.options.answersLive = file.isLive
        let now = settings.now
        let result: Scan.Result
        do {
            if isCSV {
                try file.write(Array(CSVWriter.row(ExaminedRecord.transactionKeys + kept.map { "kept." + $0 }).utf8))
                scan.outputs = [Scan.Output(render: { writeRows(of: $0, to: &$1) }, write: file.write)]
            } else {
                scan.outputs = [
                    .jsonLines(to: file) { isResponse ? $0.verifyResponses(now: now) : $0.transactions(keeping: kept) }
                ]
            }
            result = try scan.run(dumps)
        } catch is ClosedPipe {
            return .clean
        }
        try file.finish()

        let profile = result.profile
        let schemas = scan.schemas
        let problems = result.problems + [profile.emptinessProblem(besides: result.problems)].compactMap(\.self)
        let omissions = omissions(from: profile) { !isResponse || schemas[$0]?.envelope != .json }
        let warnings = isResponse ? [] : familiesWithoutTransactions(in: profile, schemas: schemas)
        (problems + omissions + warnings).forEach(Terminal.complain)
        let events = profile.keeping {
            $0.isBelievable && $0.purchaseKind == nil && $0.family.flatMap { schemas[$0] }?.isNotification == true
        }
        if !isResponse, events.recordCount > 0 {
            Terminal.complain(
                "no line for \(events.recordCount.counting("notification")) without a transaction, such as a test")
        }
        let unbelievable = profile.keeping { $0.isDiscredited && !$0.isForeign }.recordCount
        if unbelievable > 0 {
            Terminal.complain("not validly signed: \(unbelievable.counting("record")); a test root needs --trust")
        }
        let deviating = profile.recordCount(with: .deviates)
        if deviating > 0 {
            Terminal.complain(
                "not fully understood, so values may be missing: \(deviating.counting("record")); scan says why")
        }
        guard problems.isEmpty else { return .incomplete }
        return omissions.isEmpty ? .clean : .findings
    }

    private static func familiesWithoutTransactions(in profile: Profile, schemas: SchemaSet) -> [String] {
        Set(profile.cells.keys.compactMap(\.family)).sorted()
            .filter { schemas[$0]?.fields.allSatisfy { $0.entity != .purchase && $0.documents.isEmpty } == true }
            .map { "\($0) gives no transactions, since its schema marks no purchase with x-entity" }
    }

    private static func writeRows(of record: ExaminedRecord, to output: inout [UInt8]) {
        let kept = record.record.kept.map { $0 == .null ? "" : $0.scalarText ?? $0.compact }
        for transaction in record.transactions(keeping: []) {
            output +=
                CSVWriter.row(ExaminedRecord.transactionKeys.map { transaction[$0]?.scalarText ?? "" } + kept).utf8
        }
    }

    /// The records that gave no output though they were not empty.
    private static func omissions(from profile: Profile, isWritable: (_ family: String) -> Bool) -> [String] {
        var counts: [String: Int] = [
            "unreadable; scan says why": profile.recordCount(with: .unreadable),
            "of no known family": profile.recordCount(with: .unrecognized),
        ]
        for (key, cell) in profile.cells {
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
