enum TransactionConflict: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "transaction-conflict", strength: .firm,
        statement: "A transaction that a document lists twice has one product, original id and purchase date.",
        breach: "Two lists of the document disagree about one transaction.",
        consequence: "What a server grants depends on which list it reads.",
        source: "These fields never change. A refund, an upgrade or an extension changes others.",
        scope: .except(store: "google").since(year: 2015),
        keptBy: [
            .init(
                "Only one list knows of an extension.",
                mint: "apple.verify-response --set 'latest_receipt_info[].expires_date=2026-12-27' --set "
                    + "'latest_receipt.in_app[].expires_date=2026-12-27'")
        ],
        brokenBy: [
            .init(
                "They name two products.", mint: "apple.verify-response --set 'receipt.in_app[].product_id=pro.yearly'")
        ])

    static func check(_ contents: Contents) -> Outcome {
        guard contents.purchases.count > 1, !contents.family.hasOrderIDs else { return .notApplicable }
        return contents.purchases[...].checkingRepeats(of: { $0.id }) { purchase, earlier in
            guard case .broken(let fields) = purchase.agreesInFixedFields(with: earlier) else { return .kept }
            return .broken(fields + [purchase[.transactionID]])
        }
    }
}
