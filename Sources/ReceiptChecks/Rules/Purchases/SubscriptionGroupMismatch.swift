enum SubscriptionGroupMismatch: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "subscription-group-mismatch", strength: .firm,
        statement: "A purchase has a subscription group exactly if it is an auto-renewable subscription.",
        breach: "The subscription group does not fit the purchase's type.",
        consequence: "A server could not tell an upgrade from a second subscription.",
        source: "Held by all 27 signed transactions of the sample.",
        scope: .apple,
        keptBy: [.init("A consumable.", mint: "apple.transaction --set type=Consumable")],
        brokenBy: [
            .init("A subscription without a group.", mint: "apple.transaction --unset subscriptionGroupIdentifier")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let kind = purchase.statedKind, purchase.hasField(for: .subscriptionGroup) else { return .notApplicable }
        return .broken(
            if: purchase.has(.subscriptionGroup) != (kind == .autoRenewable),
            [purchase[.subscriptionGroup], purchase[.productType]])
    }
}
