enum FirstTransactionMissing: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "first-transaction-missing", strength: .loose,
        statement: "A receipt holds the first transaction of each of its subscriptions.",
        breach: "The receipt lacks the first transaction of a subscription.",
        consequence: "A server would miss that a trial was used, or when the customer first paid.",
        source: "Held by 32 of 38 subscriptions of the sample. Apple shortens latest_receipt and long sandbox "
            + "histories.",
        scope: .apple,
        keptBy: [.init("Two periods.", mint: "apple.app-receipt --set 'in_app[1].quantity=1'")],
        brokenBy: [
            .init(
                "Only a later one.", mint: "apple.app-receipt --set 'in_app[].original_transaction_id=100000000000001'")
        ])

    static func check(_ contents: Contents) -> Outcome {
        guard !contents.document.classification.purchaseLists.isEmpty,
            contents.purchases.contains(where: { $0.expiry != nil })
        else { return .notApplicable }
        let orphan = contents.purchases[...].firstUnmatched(
            of: contents.purchases, by: { $0.expiry != nil && $0.isFirst == false ? $0.originalID : nil },
            key: { $0.isFirst == true ? $0.id : nil })
        guard let orphan else { return .kept }
        return .broken([orphan[.originalTransactionID]])
    }
}
