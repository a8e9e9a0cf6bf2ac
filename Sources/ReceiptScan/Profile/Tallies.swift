import ReceiptFindings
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

/// The records that mention one product.
package struct ProductTally: Equatable, Sendable {
    package var purchases: Int = 0
    /// Records whose subscription is set to renew as this product.
    package var renewals: Int = 0
    package var latestPurchase: Day?
    package var latestExpiry: Day?
    package var example: Locator?

    package static func + (left: ProductTally, right: ProductTally) -> ProductTally {
        ProductTally(
            purchases: left.purchases + right.purchases, renewals: left.renewals + right.renewals,
            latestPurchase: later(left.latestPurchase, right.latestPurchase),
            latestExpiry: later(left.latestExpiry, right.latestExpiry), example: earlier(left.example, right.example))
    }
}

/// The records that have one issue.
package struct IssueTally: Equatable, Sendable {
    package static let exampleCount: Int = 3

    package var count: Int = 0
    /// The first few, in order.
    package var examples: [Locator] = []
    /// How the records divide by a further fact: the type of an unknown field, the length of a cut.
    package var details: [String: Int] = [:]

    package init() {}

    mutating func add(_ locator: Locator, detail: String?) {
        count += 1
        if let detail { details[detail, default: 0] += 1 }
        guard examples.count < Self.exampleCount || examples.last.map({ locator < $0 }) == true else { return }
        examples = Self.first(of: examples + [locator])
    }

    package static func + (left: IssueTally, right: IssueTally) -> IssueTally {
        var sum = left
        sum.count += right.count
        sum.examples = first(of: left.examples + right.examples)
        sum.details.merge(right.details, uniquingKeysWith: +)
        return sum
    }

    package static func first(of locators: [Locator]) -> [Locator] {
        Array(Set(locators).sorted().prefix(exampleCount))
    }
}

package func earlier<Item: Comparable>(_ left: Item?, _ right: Item?) -> Item? {
    if let left, let right { min(left, right) } else { left ?? right }
}

package func later<Item: Comparable>(_ left: Item?, _ right: Item?) -> Item? {
    if let left, let right { max(left, right) } else { left ?? right }
}
