import ReceiptWire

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
