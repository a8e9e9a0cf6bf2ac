enum BillingFailureContradicted: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "billing-failure-contradicted", strength: .loose,
        statement: "DID_FAIL_TO_RENEW and GRACE_PERIOD_EXPIRED hold a subscription in billing retry, or with "
            + "GRACE_PERIOD one in its grace period.",
        breach: "The notification tells of a failed payment, but its status or renewal info does not.",
        consequence: "A server would end access during a grace period, or keep it after one.",
        source: "Inferred from Apple's description of the type. The sample has no such notification.",
        scope: .apple,
        keptBy: [
            .init(
                "A grace period, even without its end date.",
                mint: "apple.notification-v2 --set notificationType=DID_FAIL_TO_RENEW --set subtype=GRACE_PERIOD "
                    + "--unset data.signedRenewalInfo.gracePeriodExpiresDate")
        ],
        brokenBy: [
            .init(
                "Apple is not retrying.",
                mint: "apple.notification-v2 --set notificationType=DID_FAIL_TO_RENEW --set "
                    + "data.signedRenewalInfo.isInBillingRetryPeriod=false")
        ])

    static func check(_ status: Status) -> Outcome {
        switch (status.type, status.subtype) {
        case ("DID_FAIL_TO_RENEW", "GRACE_PERIOD"): status.expecting(.state(.gracePeriod), .isInBillingRetry)
        case ("DID_FAIL_TO_RENEW", _): status.expecting(.state(.billingRetry), .isInBillingRetry)
        case ("GRACE_PERIOD_EXPIRED", _): status.expecting(.state(.billingRetry))
        default: .notApplicable
        }
    }
}
