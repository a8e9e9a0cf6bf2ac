enum ConsumableWithOriginal: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "consumable-with-original", strength: .firm,
        statement: "A consumable is its own original transaction.",
        breach: "A consumable names another transaction as its original.",
        consequence: "A server that grants once for each original id would take the money and grant nothing.",
        source: "Held by all 10 signed consumables of the sample.",
        scope: .apple,
        keptBy: [.init("A consumable.", mint: "apple.transaction --set type=Consumable")],
        brokenBy: [
            .init(
                "It continues another.",
                mint: "apple.transaction --set type=Consumable --set originalTransactionId=100000000000001")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.kind == .consumable, let isFirst = purchase.isFirst else { return .notApplicable }
        return .broken(
            if: !isFirst, [purchase[.originalTransactionID], purchase[.transactionID], purchase[.productType]])
    }
}
