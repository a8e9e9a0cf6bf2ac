enum ReversedRefundStillRevoked: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "reversed-refund-still-revoked", strength: .firm,
        statement: "REFUND_REVERSED holds a transaction that is no longer revoked.",
        breach: "The refund was reversed, but the transaction is still revoked.",
        consequence: "A server that stores the transaction would not give the customer their purchase back.",
        source: "Inferred from Apple's description of the type. A breach would be a contradiction in terms.",
        scope: .apple,
        keptBy: [.init("A reversal.", mint: "apple.notification-v2 --set notificationType=REFUND_REVERSED")],
        brokenBy: [
            .init(
                "It is still revoked.",
                mint: "apple.notification-v2 --set notificationType=REFUND_REVERSED --set "
                    + "data.signedTransactionInfo.revocationDate=2026-11-20 --set "
                    + "data.signedTransactionInfo.revocationReason=0")
        ])

    static func check(_ status: Status) -> Outcome {
        status.type == "REFUND_REVERSED" ? status.expecting(.isRevoked(false)) : .notApplicable
    }
}
