enum PriceConsentContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "price-consent-contradicted", strength: .firm,
        statement: "PRICE_INCREASE holds renewal info with the consent that its subtype says.",
        breach: "The notification and its renewal info disagree on whether the customer has agreed to the new "
            + "price.",
        consequence: "A server would not warn a customer whose subscription is about to end.",
        source: "Inferred from Apple's description of the type. A breach would be a contradiction in terms.",
        scope: .apple,
        keptBy: [
            .init(
                "The customer has yet to agree.",
                mint: "apple.notification-v2 --set notificationType=PRICE_INCREASE --set subtype=PENDING")
        ],
        brokenBy: [
            .init(
                "The renewal info says that they have.",
                mint: "apple.notification-v2 --set notificationType=PRICE_INCREASE --set subtype=PENDING --set "
                    + "data.signedRenewalInfo.priceIncreaseStatus=1")
        ])

    static func check(_ status: Status) -> Outcome {
        switch (status.type, status.subtype) {
        case ("PRICE_INCREASE", "PENDING"): status.expecting(.isPriceIncreaseAccepted(false))
        case ("PRICE_INCREASE", "ACCEPTED"): status.expecting(.isPriceIncreaseAccepted(true))
        default: .notApplicable
        }
    }
}
