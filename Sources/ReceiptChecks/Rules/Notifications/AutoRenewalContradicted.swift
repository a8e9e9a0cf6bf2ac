enum AutoRenewalContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "auto-renewal-contradicted", strength: .firm,
        statement: "DID_CHANGE_RENEWAL_STATUS holds renewal info with auto-renewal as its subtype says.",
        breach: "The notification says that auto-renewal was switched, but its renewal info says the opposite.",
        consequence: "A server would expect a renewal that never comes, or miss a cancellation.",
        source: "Held by all 3 such notifications of the sample.",
        scope: .apple,
        keptBy: [
            .init(
                "A cancellation.",
                mint: "apple.notification-v2 --set notificationType=DID_CHANGE_RENEWAL_STATUS --set "
                    + "subtype=AUTO_RENEW_DISABLED")
        ],
        brokenBy: [
            .init(
                "It still renews.",
                mint: "apple.notification-v2 --set notificationType=DID_CHANGE_RENEWAL_STATUS --set "
                    + "subtype=AUTO_RENEW_DISABLED --set data.signedRenewalInfo.autoRenewStatus=1")
        ])

    static func check(_ status: Status) -> Outcome {
        switch (status.type, status.subtype) {
        case ("DID_CHANGE_RENEWAL_STATUS", "AUTO_RENEW_DISABLED"): status.expecting(.autoRenews(false))
        case ("DID_CHANGE_RENEWAL_STATUS", "AUTO_RENEW_ENABLED"): status.expecting(.autoRenews(true))
        default: .notApplicable
        }
    }
}
