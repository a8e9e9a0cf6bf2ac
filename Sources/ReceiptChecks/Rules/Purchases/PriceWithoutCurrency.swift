import ReceiptSchemas

enum PriceWithoutCurrency: PurchaseRule, RenewalRule {
    static let info: RuleInfo = RuleInfo(
        id: "price-without-currency", strength: .firm,
        statement: "A price comes with its currency.",
        breach: "The price has no currency.",
        consequence: "A server would add up yen and dollars as if they were one.",
        source: "Held by all 24 signed prices of the sample.",
        keptBy: [
            .init(
                "A transaction from before Apple gave prices.", mint: "apple.transaction --unset price --unset currency"
            )
        ],
        brokenBy: [
            .init("The currency is gone.", mint: "apple.transaction --unset currency"),
            .init("The same for the next period.", mint: "apple.renewal-info --unset currency"),
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.hasPrice, purchase.hasField(for: .currency), let price = Role.ofPrice.first(where: purchase.has)
        else {
            return .notApplicable
        }
        return .broken(if: !purchase.has(.currency), [purchase[.currency], purchase[price]])
    }

    static func check(renewal: Entity) -> Outcome {
        guard renewal.has(.renewalPrice) else { return .notApplicable }
        return .broken(if: renewal.lacks(.currency), [renewal[.currency], renewal[.renewalPrice]])
    }
}
