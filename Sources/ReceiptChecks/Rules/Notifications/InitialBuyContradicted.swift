enum InitialBuyContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "initial-buy-contradicted", strength: .loose,
        statement: "SUBSCRIBED with INITIAL_BUY holds the first transaction of an active subscription.",
        breach: "The notification tells of a first purchase, but holds a later one, or a subscription that is "
            + "not active.",
        consequence: "A server would count a customer who came back as new.",
        source: "Inferred from Apple's description of the type. The sample has no such notification.",
        scope: .apple,
        keptBy: [
            .init(
                "A first purchase.",
                mint: "apple.notification-v2 --set notificationType=SUBSCRIBED --set subtype=INITIAL_BUY")
        ],
        brokenBy: [
            .init(
                "It continues another.",
                mint: "apple.notification-v2 --set notificationType=SUBSCRIBED --set subtype=INITIAL_BUY --set "
                    + "data.signedTransactionInfo.originalTransactionId=100000000000001 --set "
                    + "data.signedRenewalInfo.originalTransactionId=100000000000001")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.type == "SUBSCRIBED", status.subtype == "INITIAL_BUY" else { return .notApplicable }
        return status.expecting(.isFirst(true), .state(.active))
    }
}
