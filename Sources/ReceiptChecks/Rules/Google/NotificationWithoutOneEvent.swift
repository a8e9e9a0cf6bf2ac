enum NotificationWithoutOneEvent: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "notification-without-one-event", strength: .firm,
        statement: "A Play notification tells of exactly one event.",
        breach: "The notification tells of no event, or of several.",
        consequence: "A server that handles the first event that it finds would drop the others.",
        source: "Google's reference on real-time developer notifications.",
        scope: .google,
        keptBy: [.init("A refund.", mint: "google.notification --set voidedPurchaseNotification")],
        brokenBy: [
            .init(
                "A purchase and a refund at once.",
                mint: "google.notification --set subscriptionNotification.notificationType=4 --set "
                    + "voidedPurchaseNotification"),
            .init("No event.", mint: "google.notification --unset subscriptionNotification"),
        ])

    static func check(_ contents: Contents) -> Outcome {
        // An event of a new kind is an unknown field, which is a finding already.
        guard contents.hasField(for: .notificationType), contents.document.deviations.isEmpty else {
            return .notApplicable
        }
        return .broken(
            if: !contents.has(.notificationType) || contents.hasConflict(in: .notificationType),
            [contents[.notificationType]])
    }
}
