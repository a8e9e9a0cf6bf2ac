import ReceiptWire

/// How many records came in each hour, by the clock that gave them their day.
struct HourStatistic: RecordStatistic {
    let storedName: String = "hours"
    let isAboutContents: Bool = false

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        let signedAt = record.key.clock == .signing ? record.checked.reading.receipt?.time : nil
        guard let time = record.row.arrival ?? signedAt else { return 0 }
        if cell.hours.isEmpty { cell.hours = Array(repeating: 0, count: 24) }
        cell.hours[time.hour] += 1
        return 0
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.hours.add(other.hours) }
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { cell.hours.nonEmpty?.json }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.hours = try stored.object.counts(storedName, exactly: 24)
    }
}

extension [Int] {
    /// Adds up two lists of one length, either of which may be empty.
    package mutating func add(_ other: [Int]) {
        if isEmpty { self = other } else if !other.isEmpty { self = zip(self, other).map(+) }
    }
}
