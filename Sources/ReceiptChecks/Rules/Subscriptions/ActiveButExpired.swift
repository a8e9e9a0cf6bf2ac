enum ActiveButExpired: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "active-but-expired", strength: .firm,
        statement: "The transaction of an active subscription has not expired.",
        breach: "The status is active, but the transaction had expired when it was signed.",
        consequence: "A server that reads the status grants access, and one that reads the expiry does not.",
        source: "Held by all 10 signed statuses of the sample that are active and not about a refund.",
        tolerance: "An hour. In a notification about a refund, the transaction may be of an earlier period.",
        keptBy: [
            .init(
                "A refund of an earlier period.",
                mint: "apple.notification-v2 --set notificationType=REFUND --set data.status=1 --set "
                    + "data.signedTransactionInfo.purchaseDate=2026-10-01 --set "
                    + "data.signedTransactionInfo.expiresDate=2026-11-01 --set "
                    + "data.signedRenewalInfo.renewalDate=2026-11-01")
        ],
        brokenBy: [
            .init(
                "It expired weeks ago.",
                mint: "apple.notification-v2 --set data.signedTransactionInfo.purchaseDate=2026-10-01 --set "
                    + "data.signedTransactionInfo.expiresDate=2026-11-01 --set "
                    + "data.signedRenewalInfo.renewalDate=2026-11-01")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.state == .active, let transaction = status.currentTransaction, let expiry = transaction.expiry,
            let signedAt = transaction.signedAt
        else { return .notApplicable }
        return .broken(
            if: signedAt.isLater(than: expiry, by: Milliseconds.hour),
            [status[.subscriptionState], transaction[.expiresDate]])
    }
}
