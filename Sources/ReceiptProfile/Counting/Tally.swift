import ReceiptWire

/// A number of records, their customers, and where to find the first.
package struct Tally: Equatable, Sendable {
    package private(set) var count: Int = 0
    package private(set) var customers: Customers = Customers()
    package private(set) var example: Locator?

    package init() {}

    /// Without `customers`, no record says whose it is.
    package init(count: Int, customers: Customers? = nil, example: Locator?) {
        self.count = count
        self.customers = customers ?? Customers(unidentifiedRecords: count)
        self.example = example
    }

    mutating func add(_ record: ProfiledRecord) {
        count += 1
        customers.add(record.customer)
        if example.map({ record.row.locator < $0 }) ?? true { example = record.row.locator }
    }

    package static func + (left: Tally, right: Tally) -> Tally {
        var customers = left.customers
        customers.formUnion(right.customers)
        return Tally(
            count: left.count + right.count, customers: customers, example: earlier(left.example, right.example))
    }
}

extension Tally {
    init(stored: StoredObject) throws(ProfileDamage) {
        let count = try stored.count("count")
        self.init(count: count, customers: try Customers(stored: stored, records: count), example: stored.example)
    }

    /// An object with `members`, which say what was counted, and then the tally.
    func stored(after members: KeyValuePairs<String, (any JSONConvertible)?>) -> JSON {
        var object = JSON(omittingNil: members)
        object["count"] = count.json
        object["example"] = example?.json
        customers.store(in: &object)
        return object
    }
}

extension [Locator] {
    static let exampleCount: Int = 3

    /// The first few, which are the same in whatever order they were met.
    package var firstExamples: [Locator] { Array(Set(self).sorted().prefix(Self.exampleCount)) }
}

extension Dictionary {
    mutating func setAll(to value: Value) { self = mapValues { _ in value } }
}
