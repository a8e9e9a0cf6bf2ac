enum PlanChangeContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "plan-change-contradicted", strength: .firm,
        statement: "After a downgrade a subscription is set to renew as another product, and after an upgrade or "
            + "an undone downgrade as the same.",
        breach: "The product that the subscription will renew as does not fit the change of plan.",
        consequence: "A server would move the customer to the wrong plan, or at the wrong time.",
        source: "Held by all 3 such notifications of the sample.",
        scope: .apple,
        keptBy: [
            .init(
                "A downgrade.",
                mint: "apple.notification-v2 --set notificationType=DID_CHANGE_RENEWAL_PREF --set subtype=DOWNGRADE"),
            .init(
                "An upgrade.",
                mint: "apple.notification-v2 --set notificationType=DID_CHANGE_RENEWAL_PREF --set subtype=UPGRADE"),
        ],
        brokenBy: [
            .init(
                "A downgrade to the same product.",
                mint: "apple.notification-v2 --set notificationType=DID_CHANGE_RENEWAL_PREF --set subtype=DOWNGRADE "
                    + "--set data.signedRenewalInfo.autoRenewProductId=pro.monthly")
        ])

    static func check(_ status: Status) -> Outcome {
        switch (status.type, status.subtype) {
        case ("DID_CHANGE_RENEWAL_PREF", "DOWNGRADE"): status.expecting(.changesProduct(true))
        case ("DID_CHANGE_RENEWAL_PREF", "UPGRADE"), ("DID_CHANGE_RENEWAL_PREF", nil):
            status.expecting(.changesProduct(false))
        default: .notApplicable
        }
    }
}
