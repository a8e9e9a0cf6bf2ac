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
        case FamilyName.playSubscriptionV2:
            draft.payload = withPlayState(draft.payload, at: customer.account.now)
        default:
            return draft
        }
        return draft.trimmed(to: version)
    }

    private func withPlayState(_ subscription: JSON, at now: Instant) -> JSON {
        let declined: JSON = ["renewalDeclined": [:] as JSON]
        let cancelled: JSON = ["userInitiatedCancellation": ["cancelTime": now] as JSON]
        return switch state {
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
