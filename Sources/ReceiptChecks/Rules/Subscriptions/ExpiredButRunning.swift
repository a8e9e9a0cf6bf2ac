enum ExpiredButRunning: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "expired-but-running", strength: .firm,
        statement: "The transaction of an expired subscription has expired.",
        breach: "The status is expired, but the transaction still had time to run.",
        consequence: "A server would lock out a customer who has paid.",
        source: "Held by all 4 signed statuses of the sample that are expired.",
        tolerance: "A day. In a notification about a refund, the transaction may be of an earlier period.",
        keptBy: [.init("An expired subscription.", mint: "apple.notification-v2 --set notificationType=EXPIRED")],
        brokenBy: [
            .init(
                "It has a month to go.",
                mint: "apple.notification-v2 --set notificationType=EXPIRED --set "
                    + "data.signedTransactionInfo.expiresDate=2026-12-20 --set "
                    + "data.signedRenewalInfo.renewalDate=2026-12-20")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.state == .expired, let transaction = status.currentTransaction, !transaction.has(.revocationDate),
            let expiry = transaction.expiry, let signedAt = transaction.signedAt
        else { return .notApplicable }
        return .broken(
            if: expiry.isLater(than: signedAt, by: Milliseconds.day),
            [status[.subscriptionState], transaction[.expiresDate]])
    }
}
