enum ExpiredWithoutIntent: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "expired-without-intent", strength: .firm,
        statement: "An expired subscription says why it expired.",
        breach: "The status is expired, but the renewal info gives no expiration intent.",
        consequence: "A server could not tell a customer who left from one whose card failed.",
        source: "Held by all 4 signed statuses of the sample that are expired.",
        keptBy: [.init("An expired subscription.", mint: "apple.notification-v2 --set notificationType=EXPIRED")],
        brokenBy: [
            .init(
                "The intent is gone.",
                mint: "apple.notification-v2 --set notificationType=EXPIRED --unset "
                    + "data.signedRenewalInfo.expirationIntent")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.state == .expired, let renewal = status.renewal else { return .notApplicable }
        return .broken(if: renewal.lacks(.expirationIntent), [renewal[.expirationIntent], status[.subscriptionState]])
    }
}
