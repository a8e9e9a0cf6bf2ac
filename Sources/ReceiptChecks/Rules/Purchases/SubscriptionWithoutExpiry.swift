enum SubscriptionWithoutExpiry: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "subscription-without-expiry", strength: .firm,
        statement: "An auto-renewable subscription has an expiry.",
        breach: "The purchase is an auto-renewable subscription, but has no expiry.",
        consequence: "A server would grant it for ever, or not at all.",
        source: "Held by all 674 signed purchases of the sample. Amazon's date of renewal goes away when a "
            + "customer cancels.",
        scope: .except(store: "amazon"),
        keptBy: [.init("A month of a subscription.", mint: "apple.transaction")],
        brokenBy: [.init("Its expiry is gone.", mint: "apple.transaction --unset expiresDate")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.statedKind == .autoRenewable else { return .notApplicable }
        return .broken(if: purchase.lacks(.expiresDate), [purchase[.expiresDate], purchase[.productType]])
    }
}
