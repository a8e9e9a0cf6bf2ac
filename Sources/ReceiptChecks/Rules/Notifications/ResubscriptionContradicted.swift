enum ResubscriptionContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "resubscription-contradicted", strength: .firm,
        statement: "SUBSCRIBED with RESUBSCRIBE holds a purchase that makes an old subscription active again.",
        breach: "The notification says that a customer came back, but what it holds is no purchase in an old "
            + "subscription.",
        consequence: "A server would open a second subscription, or leave the old one ended.",
        source: "Held by all 3 such notifications of the sample.",
        scope: .apple,
        keptBy: [
            .init(
                "A customer who came back.",
                mint: "apple.notification-v2 --set notificationType=SUBSCRIBED --set subtype=RESUBSCRIBE")
        ],
        brokenBy: [
            .init(
                "It holds a renewal.",
                mint: "apple.notification-v2 --set notificationType=SUBSCRIBED --set subtype=RESUBSCRIBE --set "
                    + "data.signedTransactionInfo.transactionReason=RENEWAL")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.type == "SUBSCRIBED", status.subtype == "RESUBSCRIBE" else { return .notApplicable }
        return status.expecting(.isFirst(false), .reason(.purchase), .state(.active))
    }
}
