import Foundation
import ReceiptFormats
import ReceiptWire

/// Rows of one dump, cut but not yet taken apart, which is work that any thread can do.
package struct Batch: Sendable {
    let layout: Layout
    let rows: [Row]

    private static let recordsInGroup: Int = 64

    /// Hands over each record in order, and returns the number of rows that were neither one nor the header.
    package func forEachRecord(_ body: (Record) -> Void) -> Int {
        rows.count { row in
            #if canImport(ObjectiveC)
                // Foundation's regular expressions would otherwise pile up objects until the worker ends.
                let isRecord = autoreleasepool { layout.forEachRecord(in: row, body) }
            #else
                let isRecord = layout.forEachRecord(in: row, body)
            #endif
            return !isRecord && row.line != layout.headerLine
        }
    }

    /// The same, a few records at a time. One row may hold thousands, which should not all be in memory at once.
    package func forEachGroupOfRecords(_ body: ([Record]) -> Void) -> Int {
        var group: [Record] = []
        group.reserveCapacity(Self.recordsInGroup)
        let passedOver = forEachRecord { record in
            group.append(record)
            guard group.count == Self.recordsInGroup else { return }
            body(group)
            group.removeAll(keepingCapacity: true)
        }
        if !group.isEmpty { body(group) }
        return passedOver
    }
}

/// Reads one dump as a stream, whatever its compression, encoding and layout.
package final class DumpReader {
    private static let mostRowsInBatch: Int = 1024

    private let input: CountingStream
    private let layout: Layout
    private var framer: Framer
    private var isClosed: Bool

    /// What was detected, as in "gzip, CSV, receipts in column 3".
    package let summary: String

    package convenience init(bytes: Bytes, options: DumpOptions, probe: ReceiptProbe) throws(DumpError) {
        try self.init(
            PlainContent(of: MemoryDump(name: DumpFile.standardInput, bytes: bytes)), options: options, probe: probe)
    }

    package init(_ content: PlainContent, options: DumpOptions, probe: ReceiptProbe) throws(DumpError) {
        input = content.input
        layout = try LayoutDetector(options: options, probe: probe).layout(of: content.window)
        isClosed = layout.closingRow == nil
        framer = Framer(layout.framing, over: content.window)
        summary = (content.encodings + [layout.reader.summary]).joined(separator: ", ")
    }

    /// How far into the file reading has got, before decompression.
    package var bytesRead: Int { input.bytesRead }

    /// Why the dump ended early, if it did. Known once `nextBatch` has returned nil.
    package var failure: DumpError? { framer.failure ?? (isClosed ? nil : DumpError("the COPY block is cut off")) }

    package func nextBatch() -> Batch? {
        var rows: [Row] = []
        var size = 0
        while size < pieceSize, rows.count < Self.mostRowsInBatch, let row = framer.next() {
            rows.append(row)
            size += row.bytes.count
            isClosed =
                isClosed
                || (row.line >= layout.firstDataLine && row.bytes.elementsEqual((layout.closingRow ?? "").utf8))
        }
        return rows.isEmpty ? nil : Batch(layout: layout, rows: rows)
    }
}
