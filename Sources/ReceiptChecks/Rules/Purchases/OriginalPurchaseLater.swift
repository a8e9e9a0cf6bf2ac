enum OriginalPurchaseLater: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "original-purchase-later", strength: .loose,
        statement: "The original purchase is not after the purchase.",
        breach: "The original purchase date is later than the purchase date.",
        consequence: "A server would get a subscriber's tenure wrong.",
        source: "In production it is 1 to 5 seconds later on 9 of 13 first purchases of the sample. In the "
            + "sandbox it can be months later.",
        tolerance: "A minute.",
        scope: RuleInfo.Scope().only(in: .production),
        keptBy: [
            .init(
                "It is four seconds later.", mint: "apple.transaction --set originalPurchaseDate=2026-11-20T00:00:04Z")
        ],
        brokenBy: [.init("It is a day later.", mint: "apple.transaction --set originalPurchaseDate=2026-11-21")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let date = purchase.date, let originalDate = purchase.originalDate else { return .notApplicable }
        return .broken(
            if: originalDate.isLater(than: date, by: Milliseconds.minute),
            [purchase[.originalPurchaseDate], purchase[.purchaseDate]])
    }
}
