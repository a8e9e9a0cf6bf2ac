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

/// One transaction: a purchase, or one period of a subscription.
package struct Purchase: Sendable {
    package let id: Int
    package let product: TestProduct
    package let date: Instant
    package let originalID: Int
    package let originalDate: Instant
    package var expiry: Instant?
    /// The length of the free trial that it is.
    package var trial: Period?
    package var isRenewal: Bool = false
    package var isUpgraded: Bool = false
    package var refundDate: Instant?
    /// Whether somebody else in the family bought it.
    var isFamilyShared: Bool = false
    /// What the app gave StoreKit to tell whose purchase it is.
    package var appAccountToken: String?
    /// False for what was bought outside the app, until it is restored.
    package var isOnDevice: Bool = true
    /// Counts the account's changes up to this transaction's latest. The Server API sorts and pages by it.
    package var revision: Int = 0

    /// `earlier` is any transaction of the subscription that this one continues.
    package init(id: Int, of product: TestProduct, at date: Instant, continuing earlier: Purchase? = nil) {
        self.id = id
        self.product = product
        self.date = date
        originalID = earlier?.originalID ?? id
        originalDate = earlier?.originalDate ?? date
        appAccountToken = earlier?.appAccountToken
    }

    var ownership: String { isFamilyShared ? "FAMILY_SHARED" : "PURCHASED" }
    var webOrderLineItemID: Int? { expiry == nil ? nil : id / 2 + 100_000_000_000_000 }
}

/// Where an auto-renewable subscription stands, and what it will do next.
package struct Subscription: Sendable {
    /// As the Server API numbers them.
    package enum Status: Int, Sendable {
        case active = 1
        case expired, billingRetry, gracePeriod, revoked
    }

    /// Apple's expiration intent.
    package enum ExpirationIntent: Int, Sendable {
        case cancelled = 1
        case billingError, priceIncreaseRefused, productUnavailable, other
    }

    package let originalID: Int
    package let started: Instant
    package var nextProduct: TestProduct
    package var status: Status = .active
    package var autoRenews: Bool = true
    package var expirationIntent: ExpirationIntent?
    package var graceEnd: Instant?
    /// Nil unless the price is about to rise.
    var acceptsPriceIncrease: Bool?

    package init(startedBy purchase: Purchase) {
        originalID = purchase.originalID
        started = purchase.date
        nextProduct = purchase.product
    }

    package var isRetrying: Bool { status == .billingRetry || status == .gracePeriod }
    package var isOver: Bool { status == .expired || status == .revoked }
}
