enum OriginalDatesDiffer: ListRule {
    static let info: RuleInfo = RuleInfo(
        id: "original-dates-differ", strength: .firm,
        statement: "All periods of a subscription have one original purchase date.",
        breach: "Two periods of one subscription have different original purchase dates.",
        consequence: "A server would get a subscriber's tenure wrong, or split the subscription in two.",
        source: "Held by all 5 subscriptions of production in the sample. Old sandbox receipts break it.",
        tolerance: "A minute.",
        scope: .apple.only(in: .production).since(year: 2017),
        keptBy: [.init("Two periods.", mint: "apple.server-api --set 'signedTransactions[1].quantity=1'")],
        brokenBy: [
            .init(
                "The renewal has its own.",
                mint: "apple.server-api --set 'signedTransactions[1].originalPurchaseDate=2026-11-20'")
        ])

    private static var startOf2017: Int64 { 1_483_228_800_000 }

    static func check(list: ArraySlice<Purchase>) -> Outcome {
        list.checkingRepeats(of: { $0.expiry == nil ? nil : $0.originalID }) { purchase, earlier in
            // A receipt of today can list periods from before the rule held.
            guard let one = purchase.originalDate, let other = earlier.originalDate,
                min(one, other).milliseconds >= startOf2017
            else { return .notApplicable }
            return .broken(
                if: max(one, other).isLater(than: min(one, other), by: Milliseconds.minute),
                [purchase[.originalPurchaseDate], earlier[.originalPurchaseDate], purchase[.originalTransactionID]])
        }
    }
}
