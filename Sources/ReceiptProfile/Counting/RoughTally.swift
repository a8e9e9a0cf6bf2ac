import Foundation
import ReceiptWire

/// A number of records and roughly of their customers, small enough to keep for each of thousands of products.
package struct RoughTally: Equatable, Sendable {
    /// With more bits set, the rest say too little.
    private static var mostBits: Int { 60 }

    package private(set) var records: Int = 0
    private var unidentifiedRecords: Int = 0
    /// Each customer sets one of the 64.
    private var bits: UInt64 = 0

    package init(unidentifiedRecords: Int = 0) {
        records = unidentifiedRecords
        self.unidentifiedRecords = unidentifiedRecords
    }

    /// Past about 170 customers it is the number of records.
    package var customers: Int {
        let used = bits.nonzeroBitCount
        guard used <= Self.mostBits else { return records }
        let identified = used <= 7 ? used : Int((64 * log(64 / Double(64 - used))).rounded())
        return min(records, identified + unidentifiedRecords)
    }

    /// The same, where these records are some of those of so many customers. One phone's loop then stays one customer.
    package func customers(among all: Int) -> Int { min(all, customers) }

    /// Returns whether the record is its first.
    mutating func add(_ customer: UInt64?) -> Bool {
        records += 1
        if let customer { bits |= 1 << (customer >> 58) } else { unidentifiedRecords += 1 }
        return records == 1
    }

    package static func += (sum: inout RoughTally, more: RoughTally) {
        sum.records += more.records
        sum.unidentifiedRecords += more.unidentifiedRecords
        sum.bits |= more.bits
    }
}

extension RoughTally {
    /// The last items of a stored list: the records, the bits, and the unidentified records if they do not follow.
    var stored: [JSON] {
        guard bits != 0 else { return [records.json] }
        return [records.json, String(bits, radix: 16).json]
            + (unidentifiedRecords == 0 ? [] : [unidentifiedRecords.json])
    }

    init(stored items: inout Value.Elements) throws(ProfileDamage) {
        self.init(unidentifiedRecords: try StoredObject.count(items.next(), named: "records"))
        guard let digits = items.next() else { return }
        let parsed = digits.withSpan { digits -> UInt64? in
            digits.count > 16
                ? nil
                : digits.indices.reduce(0) { sum, place in
                    sum.flatMap { sum in digits[place].hexValue.map { sum << 4 | UInt64($0) } }
                }
        }
        guard let parsed else { throw .expected("bits in hexadecimal") }
        bits = parsed
        unidentifiedRecords =
            try items.next().map { item throws(ProfileDamage) in try StoredObject.count(item, named: "records") } ?? 0
    }
}

extension Dictionary {
    /// Adds up rough tallies that are kept under two keys.
    mutating func add<Inner>(_ other: Self) where Value == [Inner: RoughTally] {
        for (key, tallies) in other {
            guard self[key] != nil else {
                self[key] = tallies
                continue
            }
            for (inner, tally) in tallies { self[key]?[inner, default: RoughTally()] += tally }
        }
    }
}
