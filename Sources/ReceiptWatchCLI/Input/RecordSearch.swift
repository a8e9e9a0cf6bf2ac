import Foundation
import ReceiptDumps
import ReceiptFormats

/// Finds the one record that `inspect` is asked about.
struct RecordSearch {
    let member: String?
    let line: Int?
    let item: Int?
    let rowID: String?
    let options: DumpOptions
    let probe: ReceiptProbe

    /// Takes apart a locator's `export.zip!receipts.csv`, unless a file has that very name.
    static func fileAndMember(in path: String) -> (file: String, member: String?) {
        let separators = path.ranges(of: DumpReader.memberSeparator)
        guard !FileManager.default.fileExists(atPath: path),
            let separator = separators.first(where: {
                FileManager.default.fileExists(atPath: String(path[..<$0.lowerBound]))
            })
        else { return (path, nil) }
        return (String(path[..<separator.lowerBound]), String(path[separator.upperBound...]))
    }

    func first(in dumps: [DumpFile]) throws(Failure) -> (record: Record, path: String, layout: String) {
        guard rowID == nil || options.idColumn != nil else { throw Failure("--id needs --id-column NAME") }
        guard dumps.count == 1 || (rowID != nil && !dumps.isEmpty) else {
            throw Failure("inspect takes one file, or a folder with --id")
        }
        var failures: [String] = []
        for dump in dumps {
            do throws(DumpError) {
                let reader = try DumpReader(PlainContent(of: dump), options: options, probe: probe)
                if let (record, batch) = first(from: reader) {
                    return (record, batch.name(in: dump.path), reader.summary)
                }
                if let failure = reader.failure { throw failure }
            } catch {
                failures.append("\(dump.path): \(error)")
            }
        }
        if let failure = failures.first { throw Failure(failure) }
        if let rowID { throw Failure("no row has '\(rowID)' in \(options.idColumn ?? "")") }
        throw Failure(
            "\(dumps[0].path): "
                + (member == nil && line == nil && item == nil
                    ? "it holds no records" : "no record starts there; give the place that a finding's example names"))
    }

    private func first(from reader: DumpReader) -> (Record, Batch)? {
        while let batch = reader.nextBatch() {
            guard member == nil || batch.member == member else { continue }
            var matching: [Record] = []
            _ = batch.forEachRecord { if matches($0) { matching.append($0) } }
            guard let first = matching.first else { continue }
            if matching.count > 1 {
                Terminal.complain(
                    "there are more records; choose one with --line\(first.item == nil ? "" : " or --item")")
            }
            return (first, batch)
        }
        return nil
    }

    private func matches(_ record: Record) -> Bool {
        (line == nil || record.line == line) && (item == nil || record.item == item)
            && (rowID == nil || record.rowID == rowID)
    }
}
