import ReceiptChecks
import ReceiptDumps
import ReceiptFormats
import ReceiptProfile
import ReceiptWire

/// A record of a dump with all that was found out about it.
package final class ExaminedRecord {
    package let record: Record
    package let profiled: ProfiledRecord
    let dayWithoutTimeColumn: Day?

    init(record: consuming Record, profiled: ProfiledRecord, dayWithoutTimeColumn: Day?) {
        self.record = record
        self.profiled = profiled
        self.dayWithoutTimeColumn = dayWithoutTimeColumn
    }

    package var reading: Reading { profiled.checked.reading }
    package var issues: [RecordIssue] { profiled.checked.issues }
    package var cellKey: CellKey { profiled.key }
    package var locator: Locator { profiled.row.locator }
}

/// Reads one record of a dump, has it checked, and dates it.
package struct Examiner: Sendable {
    package var reader: ReceiptReader
    package var checker: Checker
    package let now: Instant
    /// The day of records that have no other.
    package var fallbackDay: Day?
    /// The name of the table that the input is a fragment of. Lines then mean nothing, and row ids alone locate records.
    package var tableOfFragment: String?

    private static let daysUntilStale: Int = 30
    /// 2008-01-01 to 2100-01-01. A signing time outside the App Store's life dates nothing.
    private static let plausibleDays: Range<Day> = Day(number: 13_879)..<Day(number: 47_482)

    package init(reader: ReceiptReader, now: Instant) {
        self.reader = reader
        checker = Checker(schemas: reader.schemas)
        self.now = now
    }

    package func examine(_ record: Record, from source: String, partitionDay: Day? = nil) -> ExaminedRecord {
        examine([record], from: source, partitionDay: partitionDay)[0]
    }

    /// Each step is done for all the records before the next. Its code then stays in the processor's cache.
    package func examine(_ records: [Record], from source: String, partitionDay: Day? = nil) -> [ExaminedRecord] {
        let readings = records.map(read)
        for place in records.indices where records[place].messageID != nil {
            readings[place].receipt?.messageID = records[place].messageID
        }
        let checked = records.indices.map { place in
            checker.check(
                readings[place], size: records[place].size, hasUnreadableTime: records[place].hasUnreadableTime)
        }
        return records.indices.map { date(records[$0], checked: checked[$0], from: source, partitionDay: partitionDay) }
    }

    private func date(_ record: Record, checked: CheckedRecord, from source: String, partitionDay: Day?)
        -> ExaminedRecord
    {
        let signingDay = Self.signingDay(of: checked.reading)
        var key = CellKey(of: checked)

        if let day = record.arrival?.day ?? partitionDay {
            key.day = day
            key.clock = record.arrival == nil ? .partition : .arrival
            key.isStale = signingDay.map { $0.distance(to: day) > Self.daysUntilStale } ?? false
        } else if let day = signingDay ?? fallbackDay {
            key.day = day
            key.clock = signingDay == nil ? .given : .signing
        }
        let locator = Locator(
            source: tableOfFragment ?? source, line: tableOfFragment == nil ? record.line : 0, item: record.item,
            rowID: record.rowID)
        let row = ProfiledRecord.Row(
            locator: locator, size: record.size, segment: record.segment, user: record.user, arrival: record.arrival)
        return ExaminedRecord(
            record: record, profiled: ProfiledRecord(checked, key: key, row: row),
            dayWithoutTimeColumn: partitionDay ?? signingDay ?? fallbackDay)
    }

    private func read(_ record: Record) -> Reading {
        switch record.content {
        case .text(let text): reader.read(text, signature: record.signature, now: now)
        case .value(let value): reader.read(value, recognized: record.recognized, signature: record.signature, now: now)
        case .damaged(.oversized, _): Reading(.unreadable(Unreadable(.tooLarge)))
        case .damaged(.unclosedQuote, _): Reading(.unreadable(Unreadable(.unclosedQuote)))
        case .damaged(.shortRow, _): Reading(.unreadable(Unreadable(.shortRow)))
        }
    }

    private static func signingDay(of reading: Reading) -> Day? {
        guard let day = reading.receipt?.time?.day, plausibleDays.contains(day) else { return nil }
        return day
    }
}
