import ReceiptDumps
import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// A record with all that was found out about it.
package struct ExaminedRecord {
    /// An issue as one record has it.
    package struct Remark {
        package internal(set) var issue: Issue
        package var detail: String?
        /// What is particular to this record, such as a byte offset.
        package var note: String?
        /// False for what is found inside a forgery or another app's receipt, which raises no finding of its own.
        package var counts: Bool = true
    }

    package let record: Record
    package let locator: Locator
    package let reading: Reading
    package let cellKey: CellKey
    package let remarks: [Remark]
    /// The contracts that it was checked against.
    let contracts: [Contract]
    let dayWithoutTimeColumn: Day?
}

/// Reads one record, dates it, and lists what is wrong with it.
package struct Examiner: Sendable {
    package var reader: ReceiptReader
    package let now: Instant
    /// Our bundle ids. If there are none, any app is ours.
    package var apps: Set<String> = []
    /// The day of records that have no other.
    package var fallbackDay: Day?
    package var contracts: [Contract] = []
    /// The name of the whole that the input is a fragment of. Lines then mean nothing, and row ids alone locate records.
    package var whole: String?

    private static let daysUntilStale: Int = 30
    /// 2008-01-01 to 2100-01-01. A signing time outside the App Store's life dates nothing.
    private static let plausibleDays: Range<Day> = Day(number: 13_879)..<Day(number: 47_482)
    private static let longestBundleID: Int = 200

    package init(reader: ReceiptReader, now: Instant) {
        self.reader = reader
        self.now = now
    }

    package func examine(_ record: Record, from source: String, partitionDay: Day? = nil) -> ExaminedRecord {
        let reading = read(record.content, signature: record.signature)
        let key = cellKey(of: record, reading, partitionDay: partitionDay)
        var remarks = Remarks()
        remarks.add(
            for: reading, size: record.size, foreignApp: key.isForeign ? reading.receipt.flatMap(foreignApp) : nil)
        if record.hasUnreadableTime { remarks.add(Finding.Subject(.unreadableTime)) }
        let checked =
            key.isForeign || contracts.isEmpty
            ? [] : contracts.filter { remarks.check($0, in: reading.receipt?.believableDocuments ?? []) }
        return ExaminedRecord(
            record: record,
            locator: Locator(
                source: whole ?? source, line: whole == nil ? record.line : 0, item: record.item, rowID: record.rowID),
            reading: reading, cellKey: key, remarks: remarks.all, contracts: checked,
            dayWithoutTimeColumn: partitionDay ?? Self.signingDay(of: reading) ?? fallbackDay)
    }

    private func read(_ content: Record.Content, signature: Bytes?) -> Reading {
        switch content {
        case .text(let text): reader.read(text, signature: signature, now: now)
        case .value(let value): reader.read(value, signature: signature, now: now)
        case .damaged(.oversized, _): Reading(.unreadable(Unreadable(.tooLarge)))
        case .damaged(.unclosedQuote, _): Reading(.unreadable(Unreadable(.unclosedQuote)))
        case .damaged(.shortRow, _): Reading(.unreadable(Unreadable(.shortRow)))
        }
    }

    private func cellKey(of record: Record, _ reading: Reading, partitionDay: Day?) -> CellKey {
        var key = CellKey(signature: reading.signature?.state, segment: record.segment)
        let signed = Self.signingDay(of: reading)
        if let day = record.arrival?.day ?? partitionDay {
            key.day = day
            key.clock = record.arrival == nil ? .partition : .arrival
            key.isStale = signed.map { $0.distance(to: day) > Self.daysUntilStale } ?? false
        } else if let day = signed ?? fallbackDay {
            key.day = day
            key.clock = signed == nil ? .given : .signing
        }
        guard let receipt = reading.receipt else { return key }
        key.family = receipt.family.name
        key.environment = receipt.environment
        guard receipt.signature.state.isBelievable else { return key }

        let app = receipt.bundleID
        key.isForeign = foreignApp(in: receipt) != nil
        guard !key.isForeign else { return key }
        key.app = app?.shortened(to: Self.longestBundleID)
        key.stratum = receipt.classification.stratum
        key.holding = Self.holding(of: receipt)
        return key
    }

    private static func signingDay(of reading: Reading) -> Day? {
        guard let day = reading.receipt?.time?.day, plausibleDays.contains(day) else { return nil }
        return day
    }

    private func foreignApp(in receipt: Receipt) -> String? {
        guard !apps.isEmpty else { return nil }
        return receipt.believableDocuments.compactMap { $0.classification.text(.bundleID) }.first {
            !apps.contains($0)
        }
    }

    private static func holding(of receipt: Receipt) -> CellKey.Holding? {
        var holding: CellKey.Holding?
        receipt.forEachBelievableDocument { document in
            guard holding != .subscription, !document.classification.purchases.isEmpty else { return }
            holding = document.classification.purchases.contains(where: \.renews) ? .subscription : .oneTime
        }
        return holding
    }
}
