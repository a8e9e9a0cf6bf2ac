enum DuplicateWebOrderID: ListRule {
    static let info: RuleInfo = RuleInfo(
        id: "duplicate-web-order-id", strength: .firm,
        statement: "No period of a subscription is twice in one list.",
        breach: "One web order line item id is twice in one list.",
        consequence: "A server would count one period twice, or drop another as a repeat.",
        source: "Held by all 33 lists of the sample. Across records, restores give one period several "
            + "transaction ids.",
        scope: .apple.only(in: .production, .sandbox),
        keptBy: [.init("Two periods.", mint: "apple.server-api --set 'signedTransactions[1].quantity=1'")],
        brokenBy: [
            .init(
                "Both have one id.",
                mint: "apple.server-api --set 'signedTransactions[1].quantity=1' --set "
                    + "'signedTransactions[].webOrderLineItemId=7'")
        ])

    static func check(list: ArraySlice<Purchase>) -> Outcome {
        list.checkingRepeats(of: { $0.facts.webOrderID }) { purchase, earlier in
            .broken([purchase[.webOrderLineItemID], earlier[.webOrderLineItemID], purchase[.transactionID]])
        }
    }
}
