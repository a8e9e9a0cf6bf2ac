import ReceiptSchemas
import ReceiptWire

/// One thing that a cell counts, with all that is done to it: collecting, merging, bounding and storing.
///
/// The counts themselves are a property of `Cell`. `docs/development.md` has the steps for adding one.
protocol Statistic: Sendable {
    /// Its key in a stored cell.
    var storedName: String { get }
    /// Whether it counts what records hold, which for another app's records is left out.
    var isAboutContents: Bool { get }
    var section: Profile.Section { get }
    /// The limits on its distinct members, if the input chooses them.
    var bounds: [Bound] { get }

    /// It must be associative and commutative.
    func merge(_ other: Cell, into cell: inout Cell)
    /// Cuts it down to its bound, in cells that share one set of bounds.
    func enforceBound(in scope: inout Profile)
    /// How many members a bounded set has, which decides when bounds are next enforced.
    func entryCount(in cell: Cell) -> Int
    /// Nil if there is nothing to store.
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON?
    /// The stored cell may lack it, as one that an earlier release wrote does.
    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage)
}

extension Statistic {
    var section: Profile.Section { .counts }
    var bounds: [Bound] { [] }

    func enforceBound(in scope: inout Profile) {}
    func entryCount(in cell: Cell) -> Int { 0 }
}

/// A statistic that has to look at every record.
protocol RecordStatistic: Statistic {
    /// Returns about how many entries that added, which decides when bounds are next enforced.
    mutating func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int
    /// Adds what follows from the structure of a group of records, once that is counted.
    func completeGroup(in cell: inout Cell)
    /// Collects each record into the cell at its place. As a requirement, this loop is compiled for each statistic.
    mutating func collect(_ records: [ProfiledRecord], into cells: inout [Cell], at places: [Int]) -> Int
}

extension RecordStatistic {
    func completeGroup(in cell: inout Cell) {}

    mutating func collect(_ records: [ProfiledRecord], into cells: inout [Cell], at places: [Int]) -> Int {
        var entries = 0
        for index in records.indices { entries += collect(records[index], into: &cells[places[index]]) }
        return entries
    }
}

/// A statistic of how records are built, which most records share with many others.
///
/// It is collected only from the first record of a group that agrees in all fingerprints, which is far cheaper.
protocol StructureStatistic: Statistic {
    /// A hash of all that `collect` reads. It only has to hold within one run.
    mutating func fingerprint(of record: ProfiledRecord) -> UInt64
    /// Enters what the record has. The counts do not matter yet.
    mutating func collect(_ record: ProfiledRecord, into cell: inout Cell)
    /// Gives each entry the tally of the whole group.
    func setCounts(to records: Tally, in cell: inout Cell)
    /// Adds to the fingerprint of each record. As a requirement, this loop is compiled for each statistic.
    mutating func absorbFingerprints(of records: [ProfiledRecord], into fingerprints: inout [UInt64])
}

extension StructureStatistic {
    mutating func absorbFingerprints(of records: [ProfiledRecord], into fingerprints: inout [UInt64]) {
        for index in records.indices { fingerprints[index].absorb(fingerprint(of: records[index])) }
    }
}

extension UInt64 {
    /// Makes a fingerprint depend on one more number, and on its place among the others.
    @inline(__always)
    mutating func absorb(_ number: UInt64) { self = StableHash.mix(self &+ number &+ 1) }
}

extension Family {
    /// Tells families apart within one run.
    var identity: UInt64 { StableHash.mix(UInt64(number) + 1) }
}
