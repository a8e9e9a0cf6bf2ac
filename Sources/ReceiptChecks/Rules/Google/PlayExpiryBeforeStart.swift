enum PlayExpiryBeforeStart: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "play-expiry-before-start", strength: .loose,
        statement: "A Play subscription expires after it started.",
        breach: "The subscription expires before it started.",
        consequence: "A server would compute a negative length of service.",
        source: "RevenueCat's documentation reports that Google voids a period in this way when it cannot bill "
            + "for it.",
        scope: .google,
        keptBy: [.init("An active subscription.", mint: "google.subscription-v2")],
        brokenBy: [.init("A voided period.", mint: "google.subscription-v2 --set 'lineItems[].expiryTime=2026-11-19'")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.isGranted, let date = purchase.date, let expiry = purchase.expiry else { return .notApplicable }
        return .broken(if: expiry < date, [purchase[.expiresDate], purchase[.purchaseDate]])
    }
}
