enum RenewalOfItself: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-of-itself", strength: .firm,
        statement: "A renewal has another id than its original transaction.",
        breach: "The transaction is a renewal, but is its own original.",
        consequence: "A server would open a new subscription for each renewal, and let the old one lapse.",
        source: "Apple's reference on transactionId. The opposite is false: resubscribing and upgrading are "
            + "purchases with an old original id.",
        keptBy: [
            .init("A renewal.", mint: "apple.transaction --set transactionReason=RENEWAL"),
            .init("A customer who came back.", mint: "apple.transaction --set originalTransactionId=100000000000001"),
        ],
        brokenBy: [
            .init(
                "Its two ids are equal.",
                mint: "apple.transaction --set transactionReason=RENEWAL --set transactionId=100000000000001 --set "
                    + "originalTransactionId=100000000000001")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let isFirst = purchase.isFirst, purchase.reason == .renewal else { return .notApplicable }
        return .broken(if: isFirst, [purchase[.originalTransactionID], purchase[.transactionID], purchase[.reason]])
    }
}
