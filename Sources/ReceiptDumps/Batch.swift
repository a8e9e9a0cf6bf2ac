import Foundation
import ReceiptWire

/// Rows of one dump, cut but not yet taken apart, which is work that any thread can do.
package struct Batch: Sendable {
    let layout: Layout
    let rows: [Row]
    /// The member of an archive or the table that the rows are from, after the members around it.
    package let member: String?
    /// The day that the member's own path gives.
    package let partitionDay: Day?

    /// Larger groups are slower, since the allocator keeps only a few freed blocks of each size at hand.
    private static let recordsInGroup: Int = 4

    /// What locators call the rows' file or table.
    package func name(in source: String) -> String { member.map { source + DumpReader.memberSeparator + $0 } ?? source }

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

    /// The rows of a table that holds no receipts.
    package var plainRows: [PlainRow] {
        rows.compactMap { row in
            guard row.line >= layout.firstDataLine else { return nil }
            let content = row.damage == nil ? layout.reader.plainRow(row) : .damaged
            return content.map { PlainRow(line: row.line, item: row.item, content: $0) }
        }
    }

    /// `forEachRecord`, a few records at a time. One row may hold thousands, which should not all be in memory at once.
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
