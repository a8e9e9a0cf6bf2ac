enum RevocationOfOwnPurchase: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "revocation-of-own-purchase", strength: .loose,
        statement: "REVOKE holds a transaction that was shared with the customer, and not the buyer's own.",
        breach: "The notification revokes the buyer's own transaction.",
        consequence: "A server would not book the refund that this stands for.",
        source: "Inferred from Apple's description of the type. The sample has no such notification.",
        scope: .apple,
        keptBy: [.init("Family Sharing has ended.", mint: "apple.notification-v2 --set notificationType=REVOKE")],
        brokenBy: [
            .init(
                "It is the buyer's.",
                mint: "apple.notification-v2 --set notificationType=REVOKE --set "
                    + "data.signedTransactionInfo.inAppOwnershipType=PURCHASED")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.type == "REVOKE", let transaction = status.transaction, let ownership = transaction.ownership
        else { return .notApplicable }
        return .broken(if: ownership == .purchased, [transaction[.ownership]] + status.typeFields)
    }
}
