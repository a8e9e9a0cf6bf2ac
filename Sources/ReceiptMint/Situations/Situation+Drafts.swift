import ReceiptSchemas
import ReceiptWire

extension Situation {
    private static let playEvents: Set<String> = [
        "subscriptionNotification", "oneTimeProductNotification", "voidedPurchaseNotification",
        "pendingRefundReviewNotification", "testNotification",
    ]

    /// The customer's record, in whichever of its family's forms the edits are about.
    package func draft(of customer: Customer, version: Int?, in schemas: SchemaSet) -> Draft {
        var draft = customer.draft(of: family, version: version, in: schemas)
        switch family.name {
        case FamilyName.serverAPI where requested.members.contains("data"):
            draft.payload = customer.account.statuses(of: customer.account.subscriptions)
        case FamilyName.playNotification where !requested.members.isDisjoint(with: Self.playEvents):
            for other in Self.playEvents.subtracting(requested.members) { draft.payload[other] = nil }
        case FamilyName.verifyResponse
        where requested.isErrorStatus && requested.members.isDisjoint(with: ["receipt", "latest_receipt_info"]):
            draft.payload = ["status": 0]
        case FamilyName.notificationV2 where event?.type == "OFFER_REDEEMED":
            draft.payload = draft.payload.setting("data.signedTransactionInfo.offerType", to: 2)
                .setting("data.signedTransactionInfo.offerIdentifier", to: "example-offer")
        case FamilyName.playSubscriptionV2:
            draft.payload = withPlayState(draft.payload, at: customer.account.now)
            if let implied = requested.playStateOfContext { draft.payload["subscriptionState"] = implied.name.json }
        default:
            return draft
        }
        return draft.trimmed(to: version)
    }

    private func withPlayState(_ subscription: JSON, at now: Instant) -> JSON {
        let declined: JSON = ["renewalDeclined": [:] as JSON]
        let cancelled: JSON = ["userInitiatedCancellation": ["cancelTime": now] as JSON]
        return switch state {
        case _ where requested.playStateOfContext != nil && state != .gracePeriod: subscription
        case .cancelled, .expired: subscription.setting("canceledStateContext", to: cancelled)
        case .paused: subscription.setting("pausedStateContext", to: ["autoResumeTime": now.adding(.month)] as JSON)
        case .gracePeriod:
            subscription.setting("inGracePeriodStateContext", to: declined).setting(
                "lineItems[].expiryTime", to: now.adding(days: 7))
        case .billingRetry: subscription.setting("onHoldStateContext", to: declined)
        case .pending:
            subscription.removing("startTime", "lineItems[].expiryTime", "lineItems[].latestSuccessfulOrderId")
        case .active, .revoked, nil: subscription
        }
    }
}

extension RequestedValues {
    /// The state of a Play subscription that goes with the details which the edits give it.
    var playStateOfContext: (state: SubscriptionState, name: String)? {
        let contexts: KeyValuePairs<String, (SubscriptionState, String)> = [
            "canceledStateContext": (.cancelled, "CANCELED"), "pausedStateContext": (.paused, "PAUSED"),
            "inGracePeriodStateContext": (.gracePeriod, "IN_GRACE_PERIOD"),
            "onHoldStateContext": (.billingRetry, "ON_HOLD"),
        ]
        return contexts.first { members.contains($0.key) }.map { ($0.value.0, "SUBSCRIPTION_STATE_" + $0.value.1) }
    }
}
