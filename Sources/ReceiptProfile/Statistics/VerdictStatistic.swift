import ReceiptFormats
import ReceiptWire

/// How many records have each verdict.
struct VerdictStatistic: StructureStatistic {
    let storedName: String = "verdicts"
    let isAboutContents: Bool = false

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        StableHash.of(word: record.checked.reading.verdict.rawValue)
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) { cell.verdicts[record.checked.reading.verdict] = 0 }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.verdicts.setAll(to: records.count) }

    func merge(_ other: Cell, into cell: inout Cell) { cell.verdicts.merge(other.verdicts, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { writer.counts(cell.verdicts, named: \.rawValue) }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.verdicts = try stored.object.counts(storedName, Verdict.init)
    }
}
