import ReceiptProfile
import ReceiptWire

/// The size of a subgroup over time.
struct Series {
    /// Some of its records on one day.
    struct Entry {
        /// A place in `Observations.days`.
        let slot: Int
        let records: Int
        /// The weight of the entry in every test: each customer counts once, however many of the records are theirs.
        let customers: Int
        var example: Locator?
        var slices: [TrafficSlice: RoughTally] = [:]
        /// Who they are, which shows whether the customers of several entries are the same. One of the two is empty.
        fileprivate var registers: Customers = Customers()
        fileprivate var bits: RoughTally = RoughTally()
    }

    let subgroup: Subgroup
    let entries: [Entry]
}

extension Series.Entry {
    init(slot: Int, _ tally: Tally, slices: [TrafficSlice: RoughTally]? = nil) {
        self.init(
            slot: slot, records: tally.count, customers: min(tally.count, tally.customers.estimate),
            example: tally.example,
            slices: slices ?? [:], registers: tally.customers)
    }

    init(slot: Int, _ tally: RoughTally, among customers: Int) {
        self.init(slot: slot, records: tally.records, customers: tally.customers(among: customers), bits: tally)
    }

    /// Of things that are known to be distinct, or whose customers are not known.
    init(slot: Int, count: Int) {
        self.init(slot: slot, records: count, customers: count, registers: Customers(unidentifiedRecords: count))
    }

    /// Of a sum of many tallies, whose customers are not told apart.
    init(slot: Int, records: Int, customers: Int) {
        self.init(slot: slot, records: records, customers: customers, registers: Customers())
    }

    /// Whether most of its records say whose they are.
    var isIdentified: Bool { registers.unidentifiedRecords * 2 < records }
}

extension Sequence<Series.Entry> {
    /// Unlike the sum of their `customers`, this counts once a customer who comes on several days.
    var distinctCustomers: Int {
        let (registers, bits) = union
        return Swift.min(registers.estimate + bits.customers, reduce(0) { $0 + $1.customers })
    }

    /// The same for a finding, or nil if too many of the records do not say whose they are.
    var knownCustomers: Int? {
        let (registers, bits) = union
        guard bits.records == 0 else { return distinctCustomers }
        return registers.estimate(among: reduce(0) { $0 + $1.records })
    }

    private var union: (Customers, RoughTally) {
        reduce(into: (Customers(), RoughTally())) { sum, entry in
            sum.0.formUnion(entry.registers)
            sum.1 += entry.bits
        }
    }
}
