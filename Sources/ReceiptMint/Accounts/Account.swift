import ReceiptWire

/// What the store knows of one invented customer of one app, at one moment. Every format is a way of telling it.
package struct Account: Sendable {
    package static let usualBundleID: String = "com.example.notes"
    package static let usualAppleID: Int = 1_500_000_001
    static let appVersion: String = "412"
    static let firstAppVersion: String = "388"

    package var bundleID: String = Account.usualBundleID
    package var appleID: Int = Account.usualAppleID
    package var isSandbox: Bool = false
    /// StoreKit testing in Xcode, which is otherwise like the sandbox.
    var isXcode: Bool = false
    package var sharedSecret: String = "test-shared-secret"
    /// When every document is signed.
    package var now: Instant
    /// Newest first.
    package var purchases: [Purchase] = []
    /// One for each subscription group.
    package var subscriptions: [Subscription] = []
    /// The id of the first transaction.
    package let firstID: Int
    /// When the app was downloaded.
    let opened: Instant
    let seed: UInt64

    package init(seed: UInt64, opened: Instant) {
        var random = SeededRandom(seed: seed)
        firstID = random.number(in: 200_000_000_000_000..<900_000_000_000_000)
        self.seed = random.next()
        self.opened = opened
        now = opened
    }

    package var nextID: Int { firstID + purchases.count * 7919 }

    /// Attribute 4 of the account's receipts, which tells whose a receipt is even if it lists no purchase.
    package var opaqueValue: String {
        var random = SeededRandom(seed: seed)
        return Hex.encode(random.bytes(16))
    }

    /// The app finishes a consumable once it has delivered it, and from then on receipts no longer list it.
    package var lastingPurchases: [Purchase] {
        purchases.filter { $0.product.kind != .consumable || $0.id == purchases.first?.id || $0.refundDate != nil }
    }

    package mutating func changePurchase(at place: Int, _ change: (inout Purchase) -> Void) {
        let latest = purchases.map(\.revision).max() ?? 0
        change(&purchases[place])
        purchases[place].revision = latest + 1
    }

    package func subscription(of purchase: Purchase) -> Subscription? {
        subscriptions.first { $0.originalID == purchase.originalID }
    }

    package func latestPurchase(of subscription: Subscription) -> Purchase? {
        purchases.first { $0.originalID == subscription.originalID }
    }

    var environment: String { isXcode ? "Xcode" : isSandbox ? "Sandbox" : "Production" }
}
