enum SubscriptionWithoutStart: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "subscription-without-start", strength: .firm,
        statement: "A Play subscription that has been paid for has a start time.",
        breach: "The subscription has been granted, but has no start time.",
        consequence: "A server could not tell since when the customer has had it.",
        source: "Google's description of the Play Developer API.",
        scope: .google,
        keptBy: [
            .init(
                "The first payment is pending.",
                mint: "google.subscription-v2 --set subscriptionState=SUBSCRIPTION_STATE_PENDING")
        ],
        brokenBy: [.init("An active one without it.", mint: "google.subscription-v2 --unset startTime")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.isGranted, let state = purchase.state, state != .pending else { return .notApplicable }
        return .broken(if: purchase.lacks(.purchaseDate), [purchase[.purchaseDate], purchase[.subscriptionState]])
    }
}
