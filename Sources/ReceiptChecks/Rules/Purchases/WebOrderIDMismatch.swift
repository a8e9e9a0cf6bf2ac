enum WebOrderIDMismatch: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "web-order-id-mismatch", strength: .firm,
        statement: "A purchase has a web order line item id exactly if it is an auto-renewable subscription.",
        breach: "The web order line item id does not fit the purchase's type.",
        consequence: "A server that counts periods by this id would miss one, or count one too many.",
        source: "Held by all 674 signed purchases of the sample. Xcode's receipts have no such id.",
        scope: .apple.only(in: .production, .sandbox),
        keptBy: [.init("A consumable.", mint: "apple.app-receipt --set 'in_app[].1707=1'")],
        brokenBy: [.init("A subscription without the id.", mint: "apple.transaction --unset webOrderLineItemId")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let kind = purchase.statedKind, purchase.hasField(for: .webOrderLineItemID) else { return .notApplicable }
        return .broken(
            if: purchase.has(.webOrderLineItemID) != (kind == .autoRenewable),
            [purchase[.webOrderLineItemID], purchase[.productType]])
    }
}
