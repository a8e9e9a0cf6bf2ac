import ReceiptWire

/// The customers behind some records.
package struct Customers: Equatable, Sendable {
    package private(set) var identified: DistinctCount = DistinctCount()
    /// The records that do not say whose they are, such as error bodies and all those of a profile of format 1.
    package private(set) var unidentifiedRecords: Int = 0

    package init(unidentifiedRecords: Int = 0) { self.unidentifiedRecords = unidentifiedRecords }

    /// A record that does not say whose it is counts as a customer of its own.
    package var estimate: Int { identified.estimate + unidentifiedRecords }

    mutating func add(_ customer: UInt64?) {
        if let customer { identified.insert(hash: customer) } else { unidentifiedRecords += 1 }
    }

    package mutating func formUnion(_ other: Customers) {
        identified.formUnion(other.identified)
        unidentifiedRecords += other.unidentifiedRecords
    }

    /// The estimate for a finding, or nil if more than a tenth of its records do not say whose they are.
    package func estimate(among records: Int) -> Int? {
        identified.isEmpty || unidentifiedRecords * 10 > records ? nil : min(records, estimate)
    }
}

extension Customers {
    /// Without registers, no record is identified, so their number need not be stored.
    func store(in object: inout JSON) {
        object["customers"] = identified.stored
        object["unidentified"] = identified.isEmpty || unidentifiedRecords == 0 ? nil : unidentifiedRecords.json
    }

    init(stored: StoredObject, records: Int) throws(ProfileDamage) {
        identified = try DistinctCount(stored: stored.value["customers"])
        unidentifiedRecords = identified.isEmpty ? records : try stored.optionalCount("unidentified") ?? 0
    }
}
