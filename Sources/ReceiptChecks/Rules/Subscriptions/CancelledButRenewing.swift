enum CancelledButRenewing: RenewalRule {
    static let info: RuleInfo = RuleInfo(
        id: "cancelled-but-renewing", strength: .firm,
        statement: "A subscription that ended because the customer cancelled it is not set to renew.",
        breach: "The customer cancelled the subscription, but auto-renewal is on.",
        consequence: "A server would wait for a renewal that never comes.",
        source: "Held by all 4 such renewal infos of the sample.",
        tolerance: "At the top of a version 1 notification, the intent may be that of an earlier lapse.",
        keptBy: [.init("A cancelled subscription.", mint: "apple.renewal-info --set expirationIntent=1")],
        brokenBy: [
            .init("It still renews.", mint: "apple.renewal-info --set expirationIntent=1 --set autoRenewStatus=1")
        ])

    static func check(renewal: Entity) -> Outcome {
        guard renewal.expirationIntent == .cancelled, !isNotificationItself(renewal),
            let autoRenews = renewal.flag(.autoRenews)
        else {
            return .notApplicable
        }
        return .broken(if: autoRenews, [renewal[.autoRenews], renewal[.expirationIntent]])
    }

    private static func isNotificationItself(_ renewal: Entity) -> Bool {
        renewal.has(.notificationType) && renewal.document.classification[entity: renewal.entity].field == 0
    }
}
