import ReceiptWire

/// The customers of all of a cell's records.
struct CustomerStatistic: StructureStatistic {
    let storedName: String = "all"
    let isAboutContents: Bool = false

    func fingerprint(of record: ProfiledRecord) -> UInt64 { 0 }
    func collect(_ record: ProfiledRecord, into cell: inout Cell) {}
    func setCounts(to records: Tally, in cell: inout Cell) { cell.customers = records.customers }
    func merge(_ other: Cell, into cell: inout Cell) { cell.customers.formUnion(other.customers) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        var object = JSON.object([])
        cell.customers.store(in: &object)
        return cell.customers.identified.isEmpty ? nil : object
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.customers =
            if let all = stored.object.value[storedName] {
                try Customers(stored: StoredObject(all), records: cell.records)
            } else {
                Customers(unidentifiedRecords: cell.records)
            }
    }
}
