/// What a field means, whatever its format calls it. Schemas assign roles with `x-fills`.
@usableFromInline
package enum Role: UInt8, NamedChoice, Sendable {
    // Of the whole document.
    case environment, bundleID, signedAt
    case notificationType, notificationSubtype, notificationID
    /// When the receipt that a response is about was made.
    case createdAt
    case appAppleID
    /// The `SubscriptionState` of which the document gives details.
    case stateContext
    /// The `News` that a notification brings.
    case news
    /// The store in which it was bought, where a service such as RevenueCat passes on the news of several.
    case store

    // Of one purchase.
    case productID, transactionID, originalTransactionID, purchaseDate, expiresDate, revocationDate, quantity
    case originalPurchaseDate, productType, isTrial, offerType, offerID, offerDiscountType, ownership, price, currency
    case storefront, subscriptionGroup, webOrderLineItemID, isUpgraded, revocationReason, reason
    case basePlan
    /// A `PaymentState`.
    case paymentState
    /// Parts of `price`, as other stores give it.
    case priceMicros, priceUnits, priceHundredths, priceNanos
    /// The price in cents, yen or fils: the smallest unit of its currency.
    case priceMinorUnits
    case storefrontID, isIntroductory, hasSeats
    /// The price is one instalment of a longer period.
    case hasCommitment
    /// The store's id of the customer's account.
    case accountID
    /// Google's id of a purchase, which a subscription keeps through its renewals.
    case purchaseToken
    /// The token of the Play subscription that this one replaces.
    case linkedPurchaseToken
    case isAcknowledged
    /// Only some of its quantity was refunded.
    case isPartialRefund

    // Of a subscription's present and future.
    case autoRenews, autoRenewProductID, expirationIntent, isInBillingRetry, gracePeriodExpiresDate
    case renewalDate, renewalPrice, subscriptionStartDate, isPriceIncreaseAccepted
    /// A `SubscriptionState`.
    case subscriptionState

    /// A `RoleSet` has room for 64.
    package static var last: Role { .subscriptionState }

    /// The ways in which stores give a price.
    package static let ofPrice: [Role] = [
        .price, .priceMicros, .priceUnits, .priceHundredths, .priceMinorUnits, .priceNanos,
    ]

    package enum Kind: Sendable {
        case text, time, integer, flag
    }

    private var facts: (name: String, kind: Kind) {
        switch self {
        case .environment: ("environment", .text)
        case .bundleID: ("bundle_id", .text)
        case .signedAt: ("signed_date", .time)
        case .notificationType: ("notification_type", .text)
        case .notificationSubtype: ("notification_subtype", .text)
        case .notificationID: ("notification_id", .text)
        case .createdAt: ("created_date", .time)
        case .appAppleID: ("app_apple_id", .integer)
        case .stateContext: ("state_context", .text)
        case .news: ("news", .text)
        case .store: ("store", .text)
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
        case .priceHundredths: ("price_hundredths", .integer)
        case .priceMinorUnits: ("price_minor_units", .integer)
        case .priceNanos: ("price_nanos", .integer)
        case .storefrontID: ("storefront_id", .text)
        case .isIntroductory: ("is_introductory", .flag)
        case .hasSeats: ("has_seats", .flag)
        case .hasCommitment: ("has_commitment", .flag)
        case .accountID: ("account_id", .text)
        case .purchaseToken: ("purchase_token", .text)
        case .linkedPurchaseToken: ("linked_purchase_token", .text)
        case .isPartialRefund: ("is_partial_refund", .flag)
        case .isAcknowledged: ("is_acknowledged", .flag)
        case .autoRenews: ("auto_renews", .flag)
        case .autoRenewProductID: ("auto_renew_product_id", .text)
        case .expirationIntent: ("expiration_intent", .text)
        case .isInBillingRetry: ("is_in_billing_retry", .flag)
        case .gracePeriodExpiresDate: ("grace_period_expires_date", .time)
        case .renewalDate: ("renewal_date", .time)
        case .renewalPrice: ("renewal_price_milliunits", .integer)
        case .subscriptionStartDate: ("subscription_start_date", .time)
        case .isPriceIncreaseAccepted: ("is_price_increase_accepted", .flag)
        case .subscriptionState: ("subscription_state", .text)
        }
    }

    /// The name in schemas and in the output of `normalize`.
    package var name: String { facts.name }
    package var kind: Kind { facts.kind }

    /// Whether it describes the whole document, wherever in it the field stands.
    @inline(__always)
    package var isOfDocument: Bool { rawValue < Self.productID.rawValue }
    /// Whether it describes a subscription's future rather than one purchase.
    package var isOfRenewal: Bool { rawValue >= Self.autoRenews.rawValue }
}

@usableFromInline
package struct RoleSet: OptionSet, BitwiseCopyable, Sendable {
    @usableFromInline package let rawValue: UInt64

    @inlinable package init(rawValue: UInt64) { self.rawValue = rawValue }
    @inlinable package init(_ role: Role) { rawValue = 1 &<< UInt64(role.rawValue) }

    @inlinable package func has(_ role: Role) -> Bool { rawValue & RoleSet(role).rawValue != 0 }
}

/// What an object describes. Schemas say so with `x-entity`.
package enum EntityKind: String, NamedChoice, BitwiseCopyable, Sendable {
    case purchase, renewal
    /// Where one subscription stands, with its signed transaction and renewal info.
    case status
    /// A subscription group, around the statuses of its subscriptions.
    case group
}
