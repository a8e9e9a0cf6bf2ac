enum RenewalProductDiffers: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-product-differs", strength: .firm,
        statement: "A transaction and the renewal info beside it name one current product.",
        breach: "The renewal info names another current product than the transaction.",
        consequence: "A server would grant the wrong plan.",
        source: "Held by all 16 signed pairs of the sample that are not about a refund.",
        tolerance: "In a notification about a refund, the transaction may be of an earlier period.",
        keptBy: [
            .init(
                "A refund of an earlier plan.",
                mint: "apple.notification-v2 --set notificationType=REFUND --set "
                    + "data.signedTransactionInfo.productId=pro.yearly")
        ],
        brokenBy: [
            .init(
                "The products differ.",
                mint: "apple.notification-v2 --set data.signedTransactionInfo.productId=pro.yearly")
        ])

    static func check(_ status: Status) -> Outcome {
        guard let transaction = status.currentTransaction, let renewal = status.renewal else { return .notApplicable }
        return transaction.agrees(with: renewal, in: .productID)
    }
}
