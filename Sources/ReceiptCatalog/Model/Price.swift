import Foundation
import ReceiptWire

package struct Price: Sendable, CustomStringConvertible {
    /// In major units.
    package var amount: Decimal
    package var currency: String?
    package var territory: String?
    /// The other amount of a change that is scheduled or has just been made, and its day.
    package var change: (amount: Decimal, day: Day)?
    /// The currency is one of those that are written with `$`.
    var hasDollarSign: Bool = false

    package init(_ amount: Decimal, currency: String? = nil, territory: String? = nil) {
        self.amount = amount
        self.currency = currency
        self.territory = territory
    }

    /// A change starts at a different hour in each country, so for a day around it both amounts are right.
    func isSatisfied(by wanted: Decimal, today: Day) -> Bool {
        amount == wanted || change.map { $0.amount == wanted && abs($0.day.distance(to: today)) <= 1 } == true
    }

    /// False if its sign rules the currency out.
    func mayBe(in other: String?) -> Bool {
        guard hasDollarSign, let other else { return true }
        return ["AUD", "BRL", "CAD", "CLP", "COP", "HKD", "MXN", "NZD", "SGD", "TWD", "USD"].contains(other)
    }

    package var description: String { [amount.description, currency].compactMap(\.self).joined(separator: " ") }
}

extension Dictionary where Key == String {
    /// Of values by territory, that of the United States, or else of the first territory.
    package var representative: Value? { self["USA"] ?? self["US"] ?? self.min { $0.key < $1.key }?.value }
}

extension Decimal {
    /// Reads digits with at most one point, times ten to the `exponent`. Foundation alone would also take `4.99x`.
    package init?(plain text: String, exponent: Int = 0) {
        let digits = text.utf8.filter { $0 != .dot }
        guard digits.allSatisfy(\.isDigit), text.utf8.count <= digits.count + 1, let whole = UInt64(digits[...].text)
        else { return nil }
        let places = text.utf8.drop { $0 != .dot }.dropFirst().count
        guard places <= 20, abs(exponent) <= 30 else { return nil }
        self = Decimal(sign: .plus, exponent: exponent - places, significand: Decimal(whole))
    }
}
