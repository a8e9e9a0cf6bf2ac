enum QuantityTooHigh: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "quantity-too-high", strength: .firm,
        statement: "The App Store sells at most 10 of a product at once, and 1 of an auto-renewable subscription.",
        breach: "The quantity is more than the App Store sells at once.",
        consequence: "A server that multiplies by it would grant too much.",
        source: "Held by all 688 signed purchases of the sample.",
        tolerance: "A purchase of seats may have any quantity.",
        scope: .apple,
        keptBy: [
            .init(
                "Twenty seats.",
                mint: "apple.transaction --set quantity=20 --set multiSeatInfo.invitationManagement=APPLE")
        ],
        brokenBy: [.init("Two of a subscription.", mint: "apple.transaction --set quantity=2")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard !purchase.has(.hasSeats), let quantity = purchase.facts.quantity else { return .notApplicable }
        let isSingle = purchase.kind == .autoRenewable
        return .broken(if: quantity > (isSingle ? 1 : 10), [purchase[.quantity]])
    }
}
