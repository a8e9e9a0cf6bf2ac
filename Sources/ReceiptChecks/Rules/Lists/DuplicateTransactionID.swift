enum DuplicateTransactionID: ListRule {
    static let info: RuleInfo = RuleInfo(
        id: "duplicate-transaction-id", strength: .firm,
        statement: "No transaction is twice in one list.",
        breach: "One transaction id is twice in one list.",
        consequence: "A server that grants each entry would grant it twice.",
        source: "Held by all 40 lists of the sample. The items of one Play order share its id.",
        scope: .except(store: "google"),
        keptBy: [.init("Two periods.", mint: "apple.server-api --set 'signedTransactions[1].quantity=1'")],
        brokenBy: [
            .init(
                "Both have one id.",
                mint: "apple.app-receipt --set 'in_app[1].quantity=1' --set 'in_app[].transaction_id=900000000000001'")
        ])

    static func check(list: ArraySlice<Purchase>) -> Outcome {
        guard list.first?.family.hasOrderIDs == false else { return .notApplicable }
        return list.checkingRepeats(of: { $0.id }) { .broken([$0[.transactionID], $1[.transactionID]]) }
    }
}
