import ReceiptFormats
import ReceiptWire

/// Tries a sample as a log.
struct LogDetector {
    let sample: Sample
    let options: DumpOptions
    let probe: ReceiptProbe

    /// Searching lines finds receipts in any layout, but passes over what it cannot read. It has to win clearly.
    func plainLog(beating rival: Candidate) -> Candidate? {
        let rows = sample.rows(.log(.plainLines))
        let log = candidate(.plainLines, rows: rows, mostWeight: .repairable)
        return log.score > rival.score * 2 || (rival.score == 0 && hasNamedKey(in: rows)) ? log : nil
    }

    /// Records of no known family give a log no score, but `--column` can show where they are.
    private func hasNamedKey(in rows: [Row]) -> Bool {
        guard let key = options.column else { return false }
        let reader = LogReader(.plainLines, key: key, probe: probe)
        return rows.compactMap(\.logEntry).contains { !reader.hits(in: $0).isEmpty }
    }

    /// A table with a message and a time is only a log if its service shows, or if that finds more receipts.
    func logWithEnvelopes(_ form: LogForm, beating rival: Candidate) -> Candidate? {
        guard opensWithEnvelope(form) else { return nil }
        let rows = sample.rows(.log(form))
        let entries = rows.compactMap(\.logEntry)
        guard entries.count(where: \.hasEnvelope) * 2 > entries.count else { return nil }
        let log = candidate(form, rows: rows, mostWeight: .sound)
        let isOfService = options.column == nil && entries.contains(where: \.isOfService)
        return isOfService || log.score > rival.score + 1 ? log : nil
    }

    /// The form of a log whose first line is the header of a CSV file.
    var tableForm: LogForm { .table(header: LogForm.dialect.cells(of: sample.bytes.prefix { !$0.isLineBreak })) }

    /// Most dumps are ruled out by their first rows. The very first may be a header, or a page without entries.
    private func opensWithEnvelope(_ form: LogForm) -> Bool {
        var framer = LogFramer(form, over: Window(over: sample.bytes))
        return (0..<3).contains { _ in framer.next()?.logEntry?.hasEnvelope == true }
    }

    private func candidate(_ form: LogForm, rows: [Row], mostWeight: ProbeResult) -> Candidate {
        let reader = LogReader(form, key: options.column, probe: probe)
        let entries = rows.filter { !$0.bytes.isComment }.compactMap(\.logEntry)
        let score = entries.reduce(0) { $0 + min(reader.hits(in: $1).weight, mostWeight.rawValue) }
        let hasHeader = if case .table = form { true } else { false }
        return Candidate(score: score) { Layout(framing: .log(form), reader: reader, headerLine: hasHeader ? 1 : nil) }
    }
}
