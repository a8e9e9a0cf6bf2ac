enum StartBeforeOriginalPurchase: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "start-before-original-purchase", strength: .loose,
        statement: "A subscription's most recent start is not before its original purchase.",
        breach: "The subscription started before it was first bought.",
        consequence: "A server would get a subscriber's tenure wrong.",
        source: "Held by 14 of 15 signed pairs of the sample. The other is a second earlier.",
        tolerance: "A minute.",
        keptBy: [.init("A notification.", mint: "apple.notification-v2")],
        brokenBy: [
            .init(
                "It started a month before.",
                mint: "apple.notification-v2 --set data.signedRenewalInfo.recentSubscriptionStartDate=2026-10-20")
        ])

    static func check(_ status: Status) -> Outcome {
        guard let transaction = status.transaction, let originalDate = transaction.originalDate,
            let renewal = status.renewal, let start = renewal.time(.subscriptionStartDate)
        else { return .notApplicable }
        return .broken(
            if: originalDate.isLater(than: start, by: Milliseconds.minute),
            [renewal[.subscriptionStartDate], transaction[.originalPurchaseDate]])
    }
}
