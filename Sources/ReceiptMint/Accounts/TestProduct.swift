import ReceiptWire

/// Something to buy. It is a class because every transaction refers to one.
package final class TestProduct: Sendable {
    package enum Kind: String, Sendable {
        case consumable = "Consumable"
        case nonConsumable = "Non-Consumable"
        case nonRenewing = "Non-Renewing Subscription"
        case autoRenewable = "Auto-Renewable Subscription"
    }

    package static let monthly: TestProduct = TestProduct("pro.monthly", .autoRenewable, price: 4990, period: .month)
    package static let yearly: TestProduct = TestProduct("pro.yearly", .autoRenewable, price: 39_990, period: .year)
    package static let coins: TestProduct = TestProduct("coins.100", .consumable, price: 990)

    package let id: String
    package let kind: Kind
    /// In thousandths.
    let price: Int
    let currency: String
    /// Only what renews has a period and a group.
    package let period: Period?
    package let group: String?
    /// 1 is the highest.
    package let level: Int?

    package init(
        _ id: String, _ kind: Kind, price: Int, currency: String? = nil, period: Period? = nil, group: String? = nil,
        level: Int? = nil
    ) {
        self.id = id
        self.kind = kind
        self.price = price
        self.currency = currency ?? "USD"
        self.period = kind == .autoRenewable ? period ?? .month : nil
        self.group = kind == .autoRenewable ? group ?? "21000001" : nil
        self.level = level
    }
}
