enum RenewalInfoMismatch: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-info-mismatch", strength: .firm,
        statement: "A notification has renewal info exactly if its transaction is an auto-renewable subscription.",
        breach: "The renewal info does not fit the transaction's type: it is missing, or should not be there.",
        consequence: "A server could not tell whether the subscription will renew.",
        source: "Held by all 17 signed notifications of the sample.",
        scope: .apple,
        keptBy: [.init("A consumable.", mint: "apple.notification-v2 --set notificationType=ONE_TIME_CHARGE")],
        brokenBy: [.init("A subscription without it.", mint: "apple.notification-v2 --unset data.signedRenewalInfo")])

    static func check(_ status: Status) -> Outcome {
        guard status.type != nil, let transaction = status.transaction, let kind = transaction.kind else {
            return .notApplicable
        }
        return .broken(
            if: (status.renewal != nil) != (kind == .autoRenewable),
            [status.field(holding: .renewal), transaction[.productType]])
    }
}
