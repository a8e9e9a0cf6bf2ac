enum CurrencyWithoutPrice: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "currency-without-price", strength: .firm,
        statement: "A transaction that has a currency has a price.",
        breach: "The transaction has a currency, but no price.",
        consequence: "A server would book the sale as free.",
        source: "Held by all 15 signed prices of the sample. Google leaves out an amount of zero.",
        scope: .apple,
        keptBy: [.init("A free trial.", mint: "apple.transaction --set price=0")],
        brokenBy: [.init("The price is gone.", mint: "apple.transaction --unset price")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.has(.currency) else { return .notApplicable }
        return .broken(if: purchase.lacks(.price), [purchase[.price], purchase[.currency]])
    }
}
