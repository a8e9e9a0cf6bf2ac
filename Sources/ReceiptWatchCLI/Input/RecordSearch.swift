import ReceiptDumps
import ReceiptFormats

/// Finds the one record that `inspect` is asked about.
struct RecordSearch {
    let line: Int?
    let item: Int?
    let rowID: String?
    let options: DumpOptions
    let probe: ReceiptProbe

    func first(in dumps: [DumpFile]) throws(Failure) -> (record: Record, path: String, layout: String) {
        guard rowID == nil || options.idColumn != nil else { throw Failure("--id needs --id-column NAME") }
        guard dumps.count == 1 || (rowID != nil && !dumps.isEmpty) else {
            throw Failure("inspect takes one file, or a folder with --id")
        }
        var failures: [String] = []
        for dump in dumps {
            do throws(DumpError) {
                let reader = try DumpReader(PlainContent(of: dump), options: options, probe: probe)
                if let record = first(from: reader) { return (record, dump.path, reader.summary) }
                if let failure = reader.failure { throw failure }
            } catch {
                failures.append("\(dump.path): \(error)")
            }
        }
        if let failure = failures.first { throw Failure(failure) }
        if let rowID { throw Failure("no row has '\(rowID)' in \(options.idColumn ?? "")") }
        throw Failure(
            "\(dumps[0].path): " + (line == nil && item == nil ? "it holds no records" : "no record starts there"))
    }

    private func first(from reader: DumpReader) -> Record? {
        while let batch = reader.nextBatch() {
            var matching: [Record] = []
            _ = batch.forEachRecord { if matches($0) { matching.append($0) } }
            guard let first = matching.first else { continue }
            if matching.count > 1 {
                Terminal.complain(
                    "there are more records; choose one with --line\(first.item == nil ? "" : " or --item")")
            }
            return first
        }
        return nil
    }

    private func matches(_ record: Record) -> Bool {
        (line == nil || record.line == line) && (item == nil || record.item == item)
            && (rowID == nil || record.rowID == rowID)
    }
}
