import ReceiptWire

/// An invented buyer of one product, whose purchases can be told in each of Apple's formats.
package struct Customer: Sendable {
    package struct Product: Sendable {
        package let id: String
        /// In thousandths of a dollar.
        let price: Int
        /// Nil for a consumable.
        package let periodInDays: Int?

        package static let monthly: Product = Product(id: "pro.monthly", price: 4990, periodInDays: 30)
        package static let yearly: Product = Product(id: "pro.yearly", price: 39_990, periodInDays: 365)
        package static let coins: Product = Product(id: "coins.100", price: 990, periodInDays: nil)
    }

    package struct Purchase: Sendable {
        package let id: Int
        package let date: Instant
        package let expiry: Instant?

        var webOrderLineItemID: Int { id / 2 + 100_000_000_000_000 }
    }

    package static let bundleID: String = "com.example.notes"
    static let appID: Int = 1_500_000_001
    static let subscriptionGroup: String = "21000001"

    package let product: Product
    package let isSandbox: Bool
    /// When the latest purchase was made, and every document is signed.
    package let now: Instant
    package let latest: Purchase
    package let original: Purchase
    /// Newest first.
    package let purchases: [Purchase]
    let seed: UInt64

    /// `periods` counts the first purchase and its renewals. A consumable has only one.
    package init(seed: UInt64, at now: Instant, product: Product = .monthly, periods: Int = 1, isSandbox: Bool = false)
    {
        var random = SeededRandom(seed: seed)
        let firstID = random.number(in: 200_000_000_000_000..<900_000_000_000_000)
        let count = product.periodInDays == nil ? 1 : max(1, periods)
        purchases = (0..<count).map { age in
            let date = now.adding(days: -age * (product.periodInDays ?? 0))
            return Purchase(
                id: firstID + (count - 1 - age) * 7919, date: date,
                expiry: product.periodInDays.map { date.adding(days: $0) })
        }
        (latest, original) = (purchases[0], purchases[count - 1])
        self.seed = random.next()
        self.product = product
        self.isSandbox = isSandbox
        self.now = now
    }

    var environment: String { isSandbox ? "Sandbox" : "Production" }
    var isSubscriber: Bool { product.periodInDays != nil }

    /// `value` for a subscriber, and otherwise nil.
    func ifSubscriber<Wrapped: JSONConvertible>(_ value: Wrapped) -> Wrapped? { isSubscriber ? value : nil }
}
