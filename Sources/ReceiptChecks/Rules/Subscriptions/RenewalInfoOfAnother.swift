enum RenewalInfoOfAnother: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-info-of-another", strength: .firm,
        statement: "A transaction and the renewal info beside it are of one subscription and one account.",
        breach: "The renewal info is of another subscription or account than the transaction.",
        consequence: "A server would apply one customer's change to another.",
        source: "Held by all 18 signed pairs of the sample.",
        keptBy: [.init("A notification.", mint: "apple.notification-v2")],
        brokenBy: [
            .init(
                "The original ids differ.",
                mint: "apple.notification-v2 --set data.signedRenewalInfo.originalTransactionId=100000000000001"),
            .init(
                "The accounts differ.",
                mint: "apple.notification-v2 --set data.signedRenewalInfo.appTransactionId=700000000000000001"),
        ])

    static func check(_ status: Status) -> Outcome {
        guard let transaction = status.transaction, let renewal = status.renewal else { return .notApplicable }
        return transaction.agrees(with: renewal, in: .originalTransactionID).and(
            transaction.agrees(with: renewal, in: .accountID))
    }
}
