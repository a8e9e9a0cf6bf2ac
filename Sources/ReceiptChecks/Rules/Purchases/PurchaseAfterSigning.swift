enum PurchaseAfterSigning: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "purchase-after-signing", strength: .firm,
        statement: "A purchase is not dated days after the document that tells of it.",
        breach: "The purchase is dated days after its document was made.",
        consequence: "A server would grant a period that has not begun, or book the sale in the wrong month.",
        source: "Apple charges a renewal at most 24 hours before its period starts. The sample has none further "
            + "ahead than 8 hours.",
        tolerance: "Two days.",
        scope: .apple.only(in: .production, .sandbox),
        keptBy: [
            .init(
                "A renewal that was signed eight hours early.",
                mint: "apple.transaction --set transactionReason=RENEWAL --set signedDate=2026-11-19T16:00:00Z")
        ],
        brokenBy: [.init("It is dated a month ahead.", mint: "apple.transaction --set signedDate=2026-10-20")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let date = purchase.date, let signedAt = purchase.signedAt else { return .notApplicable }
        return .broken(
            if: date.isLater(than: signedAt, by: 2 * Milliseconds.day), [purchase[.purchaseDate], purchase[.signedAt]])
    }
}
