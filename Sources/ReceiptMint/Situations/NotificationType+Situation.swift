import ReceiptSchemas

/// What each of Apple's notifications says about the subscription and the transaction in it.
extension NotificationType {
    /// The subtypes of each type. The first is the one that it gets if none is set.
    private static let subtypes: KeyValuePairs<String, [String?]> = [
        "SUBSCRIBED": ["INITIAL_BUY", "RESUBSCRIBE"], "DID_RENEW": [nil, "BILLING_RECOVERY"],
        "DID_CHANGE_RENEWAL_PREF": ["DOWNGRADE", "UPGRADE"],
        "DID_CHANGE_RENEWAL_STATUS": ["AUTO_RENEW_DISABLED", "AUTO_RENEW_ENABLED"],
        "EXPIRED": ["VOLUNTARY", "BILLING_RETRY", "PRICE_INCREASE", "PRODUCT_NOT_FOR_SALE"],
        "DID_FAIL_TO_RENEW": [nil, "GRACE_PERIOD"], "PRICE_INCREASE": ["PENDING", "ACCEPTED"],
        "RENEWAL_EXTENSION": ["SUMMARY", "FAILURE"],
        "EXTERNAL_PURCHASE_TOKEN": ["UNREPORTED", "CREATED", "ACTIVE_TOKEN_REMINDER"],
    ]
    private static let intents: [String: ExpirationIntent] = [
        "VOLUNTARY": .cancelled, "BILLING_RETRY": .billingError, "PRICE_INCREASE": .priceIncreaseRefused,
        "PRODUCT_NOT_FOR_SALE": .productUnavailable,
    ]
    /// The types of version 1 that version 2 calls otherwise.
    private static let renamed: [String: (type: String, subtype: String?)] = [
        "INITIAL_BUY": ("SUBSCRIBED", "INITIAL_BUY"), "INTERACTIVE_RENEWAL": ("SUBSCRIBED", "RESUBSCRIBE"),
        "CANCEL": ("REFUND", nil),
        "RENEWAL": ("DID_RENEW", "BILLING_RECOVERY"), "DID_RECOVER": ("DID_RENEW", "BILLING_RECOVERY"),
        "PRICE_INCREASE_CONSENT": ("PRICE_INCREASE", "PENDING"),
    ]
    private static let ofAnyProduct: Set<String> = [
        "REFUND", "REFUND_DECLINED", "REFUND_REVERSED", "REVOKE", "CONSUMPTION_REQUEST", "TEST",
        "EXTERNAL_PURCHASE_TOKEN", "RESCIND_CONSENT",
    ]

    /// The notification that the edits name, or that fits the state that they set. Nil if they do neither.
    init?(implied requested: RequestedValues, in family: Family) {
        guard requested.isKnownType else { return nil }
        let named = requested.values[.notificationType]?.nonEmpty
        if family.name == FamilyName.notificationV1, let named {
            let (type, subtype) = Self.renamed[named] ?? (named, nil)
            self.init(type, subtype ?? Self.subtype(of: type, given: requested), legacy: named)
            return
        }
        let subtype = requested.values[.notificationSubtype]?.nonEmpty
        let ofSubtype = subtype.flatMap { subtype in Self.subtypes.first { $0.value.contains(subtype) }?.key }
        guard family.name == FamilyName.notificationV2, let type = named ?? ofSubtype ?? Self.type(given: requested)
        else { return nil }
        self.init(type, subtype ?? Self.subtype(of: type, given: requested))
    }

    private static func type(given requested: RequestedValues) -> String? {
        switch requested[.subscriptionState] ?? requested.impliedState {
        case .expired: "EXPIRED"
        case .billingRetry, .gracePeriod: "DID_FAIL_TO_RENEW"
        case .revoked: "REFUND"
        case .active, .cancelled, .paused, .pending, nil:
            requested.flag(.autoRenews) == false ? "DID_CHANGE_RENEWAL_STATUS" : nil
        }
    }

    private static func subtype(of type: String, given requested: RequestedValues) -> String? {
        let state = requested[.subscriptionState] ?? requested.impliedState
        switch type {
        case "EXPIRED":
            let intent: ExpirationIntent = requested[.expirationIntent] ?? .cancelled
            return intents.first { $0.value == intent }?.key
        case "DID_FAIL_TO_RENEW" where state == .gracePeriod: return "GRACE_PERIOD"
        case "DID_CHANGE_RENEWAL_STATUS" where requested.flag(.autoRenews) == true: return "AUTO_RENEW_ENABLED"
        case "PRICE_INCREASE" where requested.flag(.isPriceIncreaseAccepted) == true: return "ACCEPTED"
        default: return subtypes.first { $0.key == type }?.value[0]
        }
    }

    var state: SubscriptionState? {
        switch type {
        case "EXPIRED": .expired
        case "DID_FAIL_TO_RENEW": subtype == "GRACE_PERIOD" ? .gracePeriod : .billingRetry
        case "GRACE_PERIOD_EXPIRED": .billingRetry
        default: revokes ? .revoked : nil
        }
    }

    var revokes: Bool { type == "REFUND" || type == "REVOKE" }
    var expirationIntent: ExpirationIntent? { type == "EXPIRED" ? subtype.flatMap { Self.intents[$0] } : nil }
    /// Nil if it may be of any product.
    var isOfSubscription: Bool? { Self.ofAnyProduct.contains(type) ? nil : self != .charged }
    var isOfPurchaseInOldSubscription: Bool { subtype == "RESUBSCRIBE" || subtype == "UPGRADE" }

    /// Nil if it may be of any period.
    var isOfFirstPeriod: Bool? {
        if subtype == "INITIAL_BUY" { return true }
        return type == "DID_RENEW" || isOfPurchaseInOldSubscription ? false : nil
    }
}
