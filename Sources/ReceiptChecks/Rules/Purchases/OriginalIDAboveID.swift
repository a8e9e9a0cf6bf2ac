enum OriginalIDAboveID: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "original-id-above-id", strength: .loose,
        statement: "The original transaction id is not above the transaction id, as numbers.",
        breach: "The original transaction id is above the transaction id.",
        consequence: "A server that sorts by id would take the wrong transaction for the latest.",
        source: "Held by all 812 purchases of the sample, but Apple promises no order.",
        scope: .apple,
        keptBy: [.init("A renewal.", mint: "apple.transaction --set transactionReason=RENEWAL")],
        brokenBy: [
            .init("The original is higher.", mint: "apple.transaction --set originalTransactionId=999000000000001")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.isFirst == false, let id = purchase.integer(.transactionID),
            let originalID = purchase.integer(.originalTransactionID)
        else { return .notApplicable }
        return .broken(if: originalID > id, [purchase[.originalTransactionID], purchase[.transactionID]])
    }
}
