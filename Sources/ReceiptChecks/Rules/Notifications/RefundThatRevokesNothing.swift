enum RefundThatRevokesNothing: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "refund-that-revokes-nothing", strength: .firm,
        statement: "REFUND and REVOKE hold a revoked transaction.",
        breach: "The notification tells of a refund or revocation, but holds no revoked transaction.",
        consequence: "A server that stores the transaction would go on granting it.",
        source: "Held by the one signed refund of the sample. The subscription itself may have any status.",
        scope: .apple,
        keptBy: [.init("A refund.", mint: "apple.notification-v2 --set notificationType=REFUND")],
        brokenBy: [
            .init(
                "Nothing is revoked.",
                mint: "apple.notification-v2 --set notificationType=REFUND --unset "
                    + "data.signedTransactionInfo.revocationDate --unset data.signedTransactionInfo.revocationReason")
        ])

    static func check(_ status: Status) -> Outcome {
        status.type == "REFUND" || status.type == "REVOKE"
            ? status.expecting(.holdsTransaction, .isRevoked(true)) : .notApplicable
    }
}
