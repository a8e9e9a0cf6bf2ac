enum RenewalThatRenewsNothing: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-that-renews-nothing", strength: .firm,
        statement: "DID_RENEW holds a renewal of an active subscription.",
        breach: "The notification says that the subscription renewed, but what it holds is no renewal of an "
            + "active one.",
        consequence: "A server would extend a subscription that was not paid for, or miss one that was.",
        source: "Held by all 3 such notifications of the sample.",
        tolerance: "The status and the reason are absent before 2023-06-05.",
        scope: .apple,
        keptBy: [.init("A renewal.", mint: "apple.notification-v2 --set notificationType=DID_RENEW")],
        brokenBy: [
            .init(
                "It holds a first purchase.",
                mint: "apple.notification-v2 --set notificationType=DID_RENEW --set "
                    + "data.signedTransactionInfo.transactionReason=PURCHASE")
        ])

    static func check(_ status: Status) -> Outcome {
        status.type == "DID_RENEW"
            ? status.expecting(.holdsTransaction, .isFirst(false), .reason(.renewal), .state(.active)) : .notApplicable
    }
}
