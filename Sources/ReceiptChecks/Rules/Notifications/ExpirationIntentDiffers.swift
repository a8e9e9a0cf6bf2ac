enum ExpirationIntentDiffers: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "expiration-intent-differs", strength: .loose,
        statement: "EXPIRED holds the expiration intent that its subtype names.",
        breach: "The subtype and the expiration intent give different reasons for the expiry.",
        consequence: "A server would send the wrong message to win the customer back.",
        source: "Inferred from Apple's description of the type. The sample has no such notification.",
        scope: .apple,
        keptBy: [
            .init(
                "Apple gave up on the payment.",
                mint: "apple.notification-v2 --set notificationType=EXPIRED --set subtype=BILLING_RETRY")
        ],
        brokenBy: [
            .init(
                "The intent is another.",
                mint: "apple.notification-v2 --set notificationType=EXPIRED --set subtype=BILLING_RETRY --set "
                    + "data.signedRenewalInfo.expirationIntent=5")
        ])

    static func check(_ status: Status) -> Outcome {
        switch (status.type, status.subtype) {
        case ("EXPIRED", "BILLING_RETRY"): status.expecting(.expirationIntent(.billingError))
        case ("EXPIRED", "PRICE_INCREASE"): status.expecting(.expirationIntent(.priceIncreaseRefused))
        case ("EXPIRED", "PRODUCT_NOT_FOR_SALE"): status.expecting(.expirationIntent(.productUnavailable))
        default: .notApplicable
        }
    }
}
