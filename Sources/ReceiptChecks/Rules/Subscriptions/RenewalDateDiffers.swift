enum RenewalDateDiffers: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-date-differs", strength: .firm,
        statement: "A subscription renews when its transaction expires.",
        breach: "The renewal date is not the transaction's expiry.",
        consequence: "Two services would end the subscription at different times.",
        source: "Held by all 12 signed pairs of the sample that are not about a refund.",
        tolerance: "A minute. In a notification about a refund, the transaction may be of an earlier period.",
        keptBy: [.init("A notification.", mint: "apple.notification-v2")],
        brokenBy: [
            .init(
                "It renews a week late.",
                mint: "apple.notification-v2 --set data.signedRenewalInfo.renewalDate=2026-12-27")
        ])

    static func check(_ status: Status) -> Outcome {
        guard let transaction = status.currentTransaction, let expiry = transaction.expiry,
            let renewal = status.renewal, let renewalDate = renewal.time(.renewalDate)
        else { return .notApplicable }
        return .broken(
            if: max(expiry, renewalDate).isLater(than: min(expiry, renewalDate), by: Milliseconds.minute),
            [transaction[.expiresDate], renewal[.renewalDate]])
    }
}
