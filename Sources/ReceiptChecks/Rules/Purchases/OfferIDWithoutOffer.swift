enum OfferIDWithoutOffer: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "offer-id-without-offer", strength: .firm,
        statement: "An offer id comes only with an offer that has one, which an introductory offer has not.",
        breach: "The transaction has an offer id, but no type of offer that takes one.",
        consequence: "A server would credit the sale to the wrong campaign.",
        source: "Held by both signed transactions of the sample that have an offer id.",
        scope: .apple,
        keptBy: [
            .init("A promotional offer.", mint: "apple.transaction --set offerType=2 --set offerIdentifier=spring")
        ],
        brokenBy: [
            .init(
                "An introductory offer with an id.",
                mint: "apple.transaction --set offerType=1 --set offerIdentifier=spring")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.has(.offerID), purchase.hasField(for: .offerType) else { return .notApplicable }
        return .broken(
            if: !purchase.has(.offerType) || purchase.offerType == .introductory,
            [purchase[.offerID], purchase[.offerType]])
    }
}
