import ReceiptWire

/// How many records have each version of their family.
struct VersionStatistic: StructureStatistic {
    let storedName: String = "versions"
    let isAboutContents: Bool = false

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        UInt64(record.checked.reading.receipt?.classification.versionIndex ?? 0)
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        if let receipt = record.checked.reading.receipt { cell.versions[receipt.classification.version.id] = 0 }
    }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.versions.setAll(to: records.count) }

    func merge(_ other: Cell, into cell: inout Cell) { cell.versions.merge(other.versions, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { writer.counts(cell.versions, named: \.self) }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.versions = try stored.object.counts(storedName) { $0 }
    }
}
