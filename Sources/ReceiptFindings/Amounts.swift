import Foundation
import ReceiptWire

/// What the purchases of a finding cost. Currencies are never converted.
package struct Amounts: Sendable {
    package var byCurrency: [String: Decimal] = [:]
    package var purchasesWithoutPrice: Int = 0

    package init() {}

    /// "14.97 USD and 300 JPY, 2 without a price"
    package var inWords: String {
        let sums = byCurrency.sorted { $0.key < $1.key }.map { "\($1) \($0)" }.listed("and")
        let unpriced = purchasesWithoutPrice > 0 ? "\(purchasesWithoutPrice.grouped) without a price" : ""
        return [sums, unpriced].filter { !$0.isEmpty }.joined(separator: ", ")
    }

    package var json: JSON {
        .object(byCurrency.sorted { $0.key < $1.key }.map { JSON.Member($0, $1.description.json) })
    }
}
