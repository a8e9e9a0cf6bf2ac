import ReceiptWire

/// The size of the largest record, which says how wide a column must be.
struct LargestRecordStatistic: RecordStatistic {
    let storedName: String = "largest_record"
    let isAboutContents: Bool = false

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        cell.largestRecord = max(cell.largestRecord, record.row.size)
        return 0
    }

    func merge(_ other: Cell, into cell: inout Cell) {
        cell.largestRecord = max(cell.largestRecord, other.largestRecord)
    }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { cell.largestRecord.json }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.largestRecord = try stored.object.optionalCount(storedName) ?? 0
    }
}
