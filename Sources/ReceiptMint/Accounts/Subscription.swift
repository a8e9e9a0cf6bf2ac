import ReceiptWire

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
