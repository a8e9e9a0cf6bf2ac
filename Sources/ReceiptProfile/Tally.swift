import ReceiptWire

/// A number of records, and where to find the first.
package struct Tally: Equatable, Sendable {
    package var count: Int = 0
    package var example: Locator?

    package init() {}

    package init(count: Int, example: Locator?) {
        self.count = count
        self.example = example
    }

    mutating func add(_ locator: Locator) {
        count += 1
        if example.map({ locator < $0 }) ?? true { example = locator }
    }

    package static func + (left: Tally, right: Tally) -> Tally {
        Tally(count: left.count + right.count, example: earlier(left.example, right.example))
    }
}

extension Tally {
    init(stored: StoredObject) throws(ProfileDamage) {
        self.init(count: try stored.count("count"), example: stored.example)
    }

    /// An object with `members`, which say what was counted, and then the tally.
    func stored(after members: KeyValuePairs<String, (any JSONConvertible)?>) -> JSON {
        var object = JSON(omittingNil: members)
        object["count"] = count.json
        object["example"] = example?.json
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

package func earlier<Item: Comparable>(_ left: Item?, _ right: Item?) -> Item? {
    if let left, let right { min(left, right) } else { left ?? right }
}

package func later<Item: Comparable>(_ left: Item?, _ right: Item?) -> Item? {
    if let left, let right { max(left, right) } else { left ?? right }
}
