/// Something that the App Store tells a server of, by its names in both versions of notifications.
package struct NotificationType: Equatable, Sendable {
    package let type: String
    package let subtype: String?
    /// Nil where version 1 says nothing.
    package let legacyType: String?

    package init(_ type: String, _ subtype: String? = nil, legacy legacyType: String? = nil) {
        self.type = type
        self.subtype = subtype
        self.legacyType = legacyType
    }

    package static let charged: NotificationType = NotificationType("ONE_TIME_CHARGE")
    package static let subscribed: NotificationType = NotificationType(
        "SUBSCRIBED", "INITIAL_BUY", legacy: "INITIAL_BUY")
    package static let resubscribed: NotificationType = NotificationType(
        "SUBSCRIBED", "RESUBSCRIBE", legacy: "INTERACTIVE_RENEWAL")
    package static let renewed: NotificationType = NotificationType("DID_RENEW", legacy: "DID_RENEW")
    package static let recovered: NotificationType = NotificationType(
        "DID_RENEW", "BILLING_RECOVERY", legacy: "DID_RECOVER")
    package static let upgraded: NotificationType = NotificationType(
        "DID_CHANGE_RENEWAL_PREF", "UPGRADE", legacy: "INTERACTIVE_RENEWAL")
    package static let downgraded: NotificationType = NotificationType(
        "DID_CHANGE_RENEWAL_PREF", "DOWNGRADE", legacy: "DID_CHANGE_RENEWAL_PREF")
    package static let downgradeUndone: NotificationType = NotificationType(
        "DID_CHANGE_RENEWAL_PREF", legacy: "DID_CHANGE_RENEWAL_PREF")
    package static let graceEnded: NotificationType = NotificationType("GRACE_PERIOD_EXPIRED")

    package static func failedToRenew(hasGrace: Bool) -> NotificationType {
        NotificationType("DID_FAIL_TO_RENEW", hasGrace ? "GRACE_PERIOD" : nil, legacy: "DID_FAIL_TO_RENEW")
    }

    package static func autoRenewal(isOn: Bool) -> NotificationType {
        NotificationType(
            "DID_CHANGE_RENEWAL_STATUS", isOn ? "AUTO_RENEW_ENABLED" : "AUTO_RENEW_DISABLED",
            legacy: "DID_CHANGE_RENEWAL_STATUS")
    }

    package static func expired(_ expirationIntent: Subscription.ExpirationIntent) -> NotificationType {
        NotificationType("EXPIRED", expirationIntent == .cancelled ? "VOLUNTARY" : "BILLING_RETRY")
    }

    package static func refunded(_ product: TestProduct) -> NotificationType {
        NotificationType("REFUND", legacy: product.kind == .autoRenewable ? "CANCEL" : "REFUND")
    }
}
