enum OneTimeChargeOfSubscription: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "one-time-charge-of-subscription", strength: .firm,
        statement: "ONE_TIME_CHARGE holds no auto-renewable subscription, and no status.",
        breach: "The notification tells of a one-time charge, but holds a subscription or its status.",
        consequence: "A server would grant a subscription for good, or never.",
        source: "Inferred from Apple's description of the type. A breach would be a contradiction in terms.",
        scope: .apple,
        keptBy: [.init("A consumable.", mint: "apple.notification-v2 --set notificationType=ONE_TIME_CHARGE")],
        brokenBy: [
            .init(
                "It holds a subscription.",
                mint: "apple.notification-v2 --set notificationType=ONE_TIME_CHARGE --product pro.monthly")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.type == "ONE_TIME_CHARGE", let transaction = status.transaction else { return .notApplicable }
        return Outcome.broken(if: transaction.kind == .autoRenewable, [transaction[.productType]] + status.typeFields)
            .and(.broken(if: status.has(.subscriptionState), [status[.subscriptionState]] + status.typeFields))
    }
}
