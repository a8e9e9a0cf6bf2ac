enum QuantityBelowOne: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "quantity-below-one", strength: .firm,
        statement: "At least one of a product is bought.",
        breach: "The quantity is less than 1.",
        consequence: "A server that multiplies by it would grant nothing for the money.",
        source: "Held by all 688 signed purchases of the sample.",
        keptBy: [.init("Three of a consumable.", mint: "apple.transaction --set type=Consumable --set quantity=3")],
        brokenBy: [.init("None at all.", mint: "apple.transaction --set quantity=0")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let quantity = purchase.facts.quantity else { return .notApplicable }
        return .broken(if: quantity < 1, [purchase[.quantity]])
    }
}
