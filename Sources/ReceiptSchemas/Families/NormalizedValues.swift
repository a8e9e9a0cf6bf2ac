import ReceiptWire

/// Where a document was made.
package enum StoreEnvironment: String, NamedChoice, Sendable, JSONConvertible {
    case production, sandbox, xcode
}

/// Whether a purchase was paid for. Apple only ever tells of what was.
package enum PaymentState: String, NamedChoice, Sendable {
    case paid, pending, cancelled, refunded
}

/// What sort of product was bought.
package enum ProductKind: String, NamedChoice, Sendable {
    case autoRenewable = "auto_renewable"
    case nonRenewing = "non_renewing"
    case consumable
    case nonConsumable = "non_consumable"
}

/// Why a transaction was made.
package enum PurchaseReason: String, NamedChoice, Sendable {
    case purchase, renewal
}

/// Whose purchase it is.
package enum Ownership: String, NamedChoice, Sendable {
    case purchased, assigned
    case familyShared = "family_shared"
}

/// What kind of offer a purchase was made under.
package enum OfferType: String, NamedChoice, Sendable {
    case introductory, promotional, retention
    case offerCode = "offer_code"
    case winBack = "win_back"
}

/// Where a subscription stands.
package enum SubscriptionState: String, NamedChoice, Sendable {
    case active, expired, revoked, paused, pending
    /// It is paid for, and will not renew.
    case cancelled
    /// Google calls it "on hold".
    case billingRetry = "billing_retry"
    case gracePeriod = "grace_period"
}

/// Why a subscription ended, or is about to.
package enum ExpirationIntent: String, NamedChoice, Sendable {
    case cancelled, other
    case billingError = "billing_error"
    case priceIncreaseRefused = "price_increase_refused"
    case productUnavailable = "product_unavailable"
}

/// What a record tells of money coming in, going back or failing to come.
package enum News: String, NamedChoice, Sendable {
    case sale, renewal, refund
    case failedRenewal = "failed_renewal"
}
