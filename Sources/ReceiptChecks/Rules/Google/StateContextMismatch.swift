import ReceiptSchemas

enum StateContextMismatch: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "state-context-mismatch", strength: .firm,
        statement: "A Play subscription gives details of a cancellation, a pause, a grace period or a hold only in "
            + "that state.",
        breach: "The subscription gives details of a state that it is not in.",
        consequence: "A server that looks at the details would end a running subscription, or keep an ended one.",
        source: "Google's description of the Play Developer API.",
        tolerance: "An expired subscription keeps the details of its cancellation. Any details may be absent.",
        keptBy: [
            .init(
                "An expired one says why it was cancelled.",
                mint: "google.subscription-v2 --set subscriptionState=SUBSCRIPTION_STATE_EXPIRED")
        ],
        brokenBy: [
            .init(
                "An active one is paused.",
                mint: "google.subscription-v2 --set subscriptionState=SUBSCRIPTION_STATE_ACTIVE --set "
                    + "pausedStateContext.autoResumeTime=2027-01-20")
        ])

    static func check(_ contents: Contents) -> Outcome {
        guard let context = contents.text(.stateContext).flatMap(SubscriptionState.init), let state = contents.state
        else { return .notApplicable }
        let fits = context == state || (context == .cancelled && state == .expired)
        return .broken(
            if: !fits || contents.hasConflict(in: .stateContext),
            [contents[.stateContext], contents[.subscriptionState]])
    }
}
