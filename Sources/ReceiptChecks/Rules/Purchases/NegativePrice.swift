import ReceiptSchemas

enum NegativePrice: PurchaseRule, RenewalRule {
    static let info: RuleInfo = RuleInfo(
        id: "negative-price", strength: .firm,
        statement: "A price is not negative.",
        breach: "The price is negative.",
        consequence: "A server would book a sale as a loss.",
        source: "Held by all 15 signed prices of the sample. A refund keeps its price.",
        tolerance: "Zero is legal. RevenueCat gives a refund a negative price.",
        scope: .except(store: "revenuecat"),
        keptBy: [.init("A free trial.", mint: "apple.transaction --set price=0")],
        brokenBy: [
            .init("A price below zero.", mint: "apple.transaction --set price=-4990"),
            .init("The same for the next period.", mint: "apple.renewal-info --set renewalPrice=-4990"),
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.hasPrice else { return .notApplicable }
        return Role.ofPrice.reduce(.notApplicable) { $0.and(check($1, of: purchase)) }
    }

    static func check(renewal: Entity) -> Outcome { check(.renewalPrice, of: renewal) }

    private static func check(_ role: Role, of subject: some RuleSubject) -> Outcome {
        guard subject.has(role), let amount = subject.integer(role) else { return .notApplicable }
        return .broken(if: amount < 0, [subject[role]])
    }
}
