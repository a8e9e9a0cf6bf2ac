enum PurchaseAheadOfSigning: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "purchase-ahead-of-signing", strength: .loose,
        statement: "Only a renewal is dated after the document that tells of it.",
        breach: "The purchase is dated after its document was made.",
        consequence: "A server that ignores future purchases would grant it late.",
        source: "Held by 729 of 733 signed purchases of the sample. Apple charges a renewal in the last 24 "
            + "hours of the period before.",
        tolerance: "A minute, and 24 hours for a renewal.",
        keptBy: [
            .init(
                "A renewal that was signed eight hours early.",
                mint: "apple.transaction --set transactionReason=RENEWAL --set signedDate=2026-11-19T16:00:00Z")
        ],
        brokenBy: [.init("A first purchase that was.", mint: "apple.transaction --set signedDate=2026-11-19T16:00:00Z")]
    )

    static func check(_ purchase: Purchase) -> Outcome {
        guard let date = purchase.date, let signedAt = purchase.signedAt else { return .notApplicable }
        let mayBeRenewal = purchase.expiry != nil && purchase.isFirst != true
        return .broken(
            if: date.isLater(than: signedAt, by: mayBeRenewal ? Milliseconds.day : Milliseconds.minute),
            [purchase[.purchaseDate], purchase[.signedAt]])
    }
}
