enum RequestAfterRefund: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "request-after-refund", strength: .firm,
        statement: "CONSUMPTION_REQUEST holds a transaction that is not yet revoked.",
        breach: "Apple asks about a refund, but the transaction is already revoked.",
        consequence: "A server would take the purchase away before the refund is decided.",
        source: "Held by both such notifications of the sample.",
        scope: .apple,
        keptBy: [.init("A request.", mint: "apple.notification-v2 --set notificationType=CONSUMPTION_REQUEST")],
        brokenBy: [
            .init(
                "It is already revoked.",
                mint: "apple.notification-v2 --set notificationType=CONSUMPTION_REQUEST --set "
                    + "data.signedTransactionInfo.revocationDate=2026-11-20 --set "
                    + "data.signedTransactionInfo.revocationReason=0")
        ])

    static func check(_ status: Status) -> Outcome {
        status.type == "CONSUMPTION_REQUEST" ? status.expecting(.isRevoked(false)) : .notApplicable
    }
}
