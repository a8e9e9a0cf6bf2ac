/// What a field means, whatever its format calls it. Schemas assign roles with `x-fills`.
package enum Role: UInt8, NamedChoice, Sendable {
    case environment, bundleID, signedAt
    case productID, transactionID, originalTransactionID, purchaseDate, expiresDate, revocationDate, quantity
    case originalPurchaseDate, productType, isTrial, offerType, offerID, offerDiscountType, ownership, price, currency
    case storefront, subscriptionGroup, webOrderLineItemID, isUpgraded, revocationReason, reason
    case basePlan
    /// A `PaymentState`.
    case paymentState
    /// Parts of `price`, as other stores give it.
    case priceMicros, priceUnits, priceNanos
    case autoRenews, autoRenewProductID, expirationIntent, isInBillingRetry, gracePeriodExpiresDate

    static let last: Role = .gracePeriodExpiresDate

    package enum Kind: Sendable {
        case text, time, integer, flag
    }

    private var facts: (name: String, kind: Kind) {
        switch self {
        case .environment: ("environment", .text)
        case .bundleID: ("bundle_id", .text)
        case .signedAt: ("signed_date", .time)
        case .productID: ("product_id", .text)
        case .transactionID: ("transaction_id", .text)
        case .originalTransactionID: ("original_transaction_id", .text)
        case .purchaseDate: ("purchase_date", .time)
        case .expiresDate: ("expires_date", .time)
        case .revocationDate: ("revocation_date", .time)
        case .quantity: ("quantity", .integer)
        case .originalPurchaseDate: ("original_purchase_date", .time)
        case .productType: ("type", .text)
        case .isTrial: ("is_trial", .flag)
        case .offerType: ("offer_type", .text)
        case .offerID: ("offer_id", .text)
        case .offerDiscountType: ("offer_discount_type", .text)
        case .ownership: ("ownership", .text)
        case .price: ("price_milliunits", .integer)
        case .currency: ("currency", .text)
        case .storefront: ("storefront", .text)
        case .subscriptionGroup: ("subscription_group", .text)
        case .webOrderLineItemID: ("web_order_line_item_id", .text)
        case .isUpgraded: ("is_upgraded", .flag)
        case .revocationReason: ("revocation_reason", .text)
        case .reason: ("reason", .text)
        case .basePlan: ("base_plan", .text)
        case .paymentState: ("payment_state", .text)
        case .priceMicros: ("price_micros", .integer)
        case .priceUnits: ("price_units", .integer)
        case .priceNanos: ("price_nanos", .integer)
        case .autoRenews: ("auto_renews", .flag)
        case .autoRenewProductID: ("auto_renew_product_id", .text)
        case .expirationIntent: ("expiration_intent", .text)
        case .isInBillingRetry: ("is_in_billing_retry", .flag)
        case .gracePeriodExpiresDate: ("grace_period_expires_date", .time)
        }
    }

    /// The name in schemas and in the output of `normalize`.
    package var name: String { facts.name }
    package var kind: Kind { facts.kind }

    /// Whether it describes the whole document, wherever in it the field stands.
    package var isOfDocument: Bool { rawValue <= Self.signedAt.rawValue }
    package var isPartOfPrice: Bool { self == .priceMicros || self == .priceUnits || self == .priceNanos }

    /// Whether it describes a subscription's future rather than one purchase.
    package var isOfRenewal: Bool { rawValue >= Self.autoRenews.rawValue }
}

/// What an object describes. Schemas say so with `x-entity`.
package enum EntityKind: String, NamedChoice, Sendable {
    case purchase, renewal
}
