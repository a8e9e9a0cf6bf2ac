enum ExpiryWithoutSubscription: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "expiry-without-subscription", strength: .firm,
        statement: "Only an auto-renewable subscription has an expiry.",
        breach: "The purchase has an expiry, but its type is no auto-renewable subscription.",
        consequence: "A server would either take away what was bought for good, or never end a subscription.",
        source: "Held by all 674 signed purchases of the sample.",
        scope: .apple.only(in: .production, .sandbox),
        keptBy: [.init("A consumable.", mint: "apple.transaction --set type=Consumable")],
        brokenBy: [
            .init(
                "A consumable that expires.",
                mint: "apple.transaction --set type=Consumable --set expiresDate=2026-12-20")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let kind = purchase.statedKind, kind != .autoRenewable else { return .notApplicable }
        return .broken(if: purchase.has(.expiresDate), [purchase[.expiresDate], purchase[.productType]])
    }
}
