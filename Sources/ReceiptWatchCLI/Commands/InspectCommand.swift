import ReceiptDumps
import ReceiptFindings
import ReceiptFormats
import ReceiptWire

extension Option {
    fileprivate static let asn1: Option = Option("asn1", help: "Show the raw ASN.1 tree of a PKCS#7 receipt")
    fileprivate static let line: Option = Option(
        "line", .text("N"), help: "The record on this line of a dump (default the first)")
    fileprivate static let id: Option = Option("id", .text("ID"), help: "The record whose row has this in --id-column")
    fileprivate static let timeline: Option = Option(
        "timeline", .text("ID"), help: "Tell in order what happened to a transaction, an order, a token or a user")
    /// The columns that only `--timeline` reads.
    fileprivate static let ofTimeline: [Option] = [.timeColumn, .userColumn, .tokenColumn, .dateOrder]
    fileprivate static let item: Option = Option("item", .text("N"), help: "The record at this place in a JSON list")
}

extension Command {
    static let inspect: Command = Command(
        name: "inspect", operands: "PATH…", operandCount: 1...Int.max,
        summary:
            "Explain one receipt: its wrappers, signer, fields, deviations and broken rules; or one customer's story",
        examples: [
            ("pbpaste | receiptwatch inspect -", "Explain a receipt from the clipboard"),
            ("receiptwatch inspect receipts.csv --line 1042", "Explain the example that a finding points to"),
            (
                "receiptwatch inspect export/ --id-column id --id 88213",
                "The same by its row id, in whichever file it is"
            ),
            ("receiptwatch inspect receipt.der --asn1", "Show the raw tree"),
            (
                "receiptwatch inspect --timeline u4711 export/ --user-column user_id --time-column received_at --ledger purchases.csv",
                "One customer's purchases, renewals and refunds"
            ),
        ],
        ownOptions: [
            .line, .item, .id, .idColumn, .asn1, .output, .failOn, .app, .trust, .googleKey, .huaweiKey,
            .amazonCertificate, .schemas, .skipRule,
            .column, .pattern, .table, .query, .now, .timeline,
        ] + Option.ofTimeline + Option.ofLedger,
        commonOptions: [.column]
    ) { settings in
        if let id = settings[.timeline] { return try tell(timelineOf: id, settings: settings) }
        guard settings.operands.count == 1 else { throw Failure("inspect takes one PATH, unless --timeline is given") }
        let examiner = try settings.examiner()
        let (file, member) = RecordSearch.fileAndMember(in: settings.operands[0])
        let dumps = InputFile.withoutPipes(try settings.dumps(at: [file]))
        let search = try RecordSearch(
            member: member, line: settings.count(.line, in: 1...Int.max), item: settings.count(.item, in: 1...Int.max),
            rowID: settings[.id], options: settings.inspectedColumns(), probe: examiner.reader.probe)
        let (record, path, layout) = try search.first(in: dumps)
        let examined = examiner.examine(record, from: path)
        let lines =
            try settings.isOn(.asn1)
            ? rawTree(of: record, probe: examiner.reader.probe)
            : Explanation(record: examined, layout: layout, schemas: examiner.reader.schemas, today: settings.now.day)
                .lines
        try OutputFile.write(lines.map(\.printable).asLines, to: settings[.output])
        guard examined.reading.receipt != nil, !examined.reading.hasRefusedSignature else { return .incomplete }
        let worst = examined.issues.map { Finding.Kind($0.issue).row.severity }.max()
        guard let worst, let threshold = settings.threshold else { return .clean }
        return worst >= threshold ? .findings : .clean
    }

    private static func tell(timelineOf id: String, settings: Settings) throws -> ExitStatus {
        let request = try settings.reconcileRequest(on: settings.operands)
        let (timelines, problems) = try settings.analysis().timelines(of: id.utf8Bytes.trimmed.text, in: request)
        problems.forEach(Terminal.complain)
        guard !timelines.isEmpty else {
            let advice = settings[.userColumn] == nil ? "; a user's id needs --user-column" : ""
            throw Failure("no believable record has this id as a transaction, an order, a token or a user\(advice)")
        }
        let lines = timelines.map(\.lines).joined(separator: [""])
        try OutputFile.write(lines.map(\.printable).asLines, to: settings[.output])
        return problems.isEmpty ? .clean : .incomplete
    }

    private static func rawTree(of record: Record, probe: ReceiptProbe) throws(Failure) -> [String] {
        let binary =
            switch record.content {
            case .text(let text): probe.binaryForm(of: text)
            case .value(let value): probe.binaryForm(of: value.json.compact.utf8Bytes)
            case .damaged: Bytes?.none
            }
        guard let binary else { throw Failure("--asn1 is for PKCS#7 receipts, and this record is not one") }
        let outline = BEROutline(binary)
        return outline.lines + (outline.failure.map { ["stopped: \($0)"] } ?? [])
    }
}

extension Settings {
    /// A configured `id-column` is meant for dumps, and a pasted receipt has no such column.
    fileprivate func inspectedColumns() throws(Failure) -> DumpOptions {
        try ignoringConfiguration(of: Option.ofTimeline + (self[.id] == nil ? [.idColumn] : [])).dumpOptions()
    }
}
