import Foundation
import ReceiptWire

/// What the purchases of a finding cost. Currencies are never converted.
package struct Amounts: Sendable {
    package var byCurrency: [String: Decimal] = [:]
    package var purchasesWithoutPrice: Int = 0

    package init() {}

    /// "14.97 USD and 300 JPY, 2 without a price"
    package var inWords: String {
        let sums = byCurrency.sorted { $0.key < $1.key }.map { "\($1.asMoney) \($0)" }.listed("and")
        let unpriced = purchasesWithoutPrice > 0 ? "\(purchasesWithoutPrice.grouped) without a price" : ""
        return [sums, unpriced].filter { !$0.isEmpty }.joined(separator: ", ")
    }

    package var json: JSON {
        .object(byCurrency.sorted { $0.key < $1.key }.map { JSON.Member($0, $1.description.json) })
    }
}

extension Decimal {
    /// 69.90 rather than 69.9. Some currencies have no cents, so a whole number gets none.
    package var asMoney: String { description.dropLast().last == "." ? description + "0" : description }
}
