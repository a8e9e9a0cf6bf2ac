enum ExpiryContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "expiry-contradicted", strength: .firm,
        statement: "EXPIRED holds an expired subscription, which with VOLUNTARY the customer has cancelled.",
        breach: "The notification says that the subscription expired, but what it holds says otherwise.",
        consequence: "A server would end access by the type, and grant it again by the contents.",
        source: "Held by both such notifications of the sample.",
        scope: .apple,
        keptBy: [
            .init(
                "A customer who cancelled.",
                mint: "apple.notification-v2 --set notificationType=EXPIRED --set subtype=VOLUNTARY")
        ],
        brokenBy: [
            .init(
                "The intent is a billing error.",
                mint: "apple.notification-v2 --set notificationType=EXPIRED --set subtype=VOLUNTARY --set "
                    + "data.signedRenewalInfo.expirationIntent=2")
        ])

    static func check(_ status: Status) -> Outcome {
        switch (status.type, status.subtype) {
        case ("EXPIRED", "VOLUNTARY"):
            status.expecting(.state(.expired), .expirationIntent(.cancelled), .autoRenews(false))
        case ("EXPIRED", _): status.expecting(.state(.expired))
        default: .notApplicable
        }
    }
}
