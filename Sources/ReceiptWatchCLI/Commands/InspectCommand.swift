import ReceiptDumps
import ReceiptFindings
import ReceiptFormats
import ReceiptWire

extension Option {
    fileprivate static let asn1: Option = Option("asn1", help: "Show the raw ASN.1 tree of a PKCS#7 receipt")
    fileprivate static let line: Option = Option(
        "line", .text("N"), help: "The record on this line of a dump (default the first)")
    fileprivate static let item: Option = Option("item", .text("N"), help: "The record at this place in a JSON list")
}

extension Command {
    static let inspect: Command = Command(
        name: "inspect", operands: "PATH", operandCount: 1...1,
        summary: "Explain one receipt: its wrappers, signer, fields and deviations",
        examples: [
            ("pbpaste | receiptwatch inspect -", "Explain a receipt from the clipboard"),
            ("receiptwatch inspect receipts.csv --line 1042", "Explain the example that a finding points to"),
            ("receiptwatch inspect receipt.der --asn1", "Show the raw tree"),
        ],
        ownOptions: [
            .line, .item, .asn1, .output, .failOn, .app, .trust, .googleKey, .schemas, .column, .pattern, .now,
        ]
    ) { settings in
        let examiner = try settings.examiner()
        let dumps = InputFile.withoutPipes(try settings.dumps(at: settings.operands))
        guard dumps.count == 1, let dump = dumps.first else {
            throw Failure("inspect takes one file; scan takes folders")
        }
        let (record, layout) = try findRecord(in: dump, settings: settings, probe: examiner.reader.probe)
        let examined = examiner.examine(record, from: dump.path)

        let lines =
            try settings.isOn(.asn1)
            ? rawTree(of: record, probe: examiner.reader.probe)
            : Explanation(record: examined, layout: layout, schemas: examiner.reader.schemas, today: settings.now.day)
                .lines
        try OutputFile.write(lines.map { $0.printable + "\n" }.joined(), to: settings[.output])
        guard examined.reading.receipt != nil, !examined.reading.hasRefusedSignature else { return .incomplete }
        let worst = examined.issues.map { Finding.Kind($0.issue).row.severity }.max()
        guard let worst, let threshold = settings.threshold else { return .clean }
        return worst >= threshold ? .findings : .clean
    }

    private static func findRecord(in dump: DumpFile, settings: Settings, probe: ReceiptProbe) throws -> (
        Record, layout: String
    ) {
        let line = try settings.count(.line, in: 1...Int.max)
        let item = try settings.count(.item, in: 1...Int.max)
        let options = try settings.dumpOptions()
        let reader: DumpReader
        do { reader = try DumpReader(PlainContent(of: dump), options: options, probe: probe) } catch {
            throw Failure("\(dump.path): \(error)")
        }
        while let batch = reader.nextBatch() {
            var matching: [Record] = []
            _ = batch.forEachRecord {
                if line == nil || $0.line == line, item == nil || $0.item == item { matching.append($0) }
            }
            guard let first = matching.first else { continue }
            if matching.count > 1 {
                Terminal.complain(
                    "there are more records; choose one with --line\(first.item == nil ? "" : " or --item")")
            }
            return (first, reader.summary)
        }
        let cause =
            reader.failure?.description
            ?? (line == nil && item == nil ? "it holds no records" : "no record starts there")
        throw Failure("\(dump.path): \(cause)")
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
