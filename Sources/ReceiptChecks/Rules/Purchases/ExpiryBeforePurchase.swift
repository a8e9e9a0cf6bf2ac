import ReceiptWire

enum ExpiryBeforePurchase: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "expiry-before-purchase", strength: .firm,
        statement: "A purchase is made before it expires.",
        breach: "The purchase expires before it was made.",
        consequence: "A server would treat a paying customer as lapsed.",
        source: "Held by all 620 signed periods of the sample. Responses of 2014 gave the time of the request "
            + "as every purchase date.",
        scope: .except(store: "google").since(year: 2015),
        keptBy: [.init("A month of a subscription.", mint: "apple.transaction")],
        brokenBy: [
            .init("It expired the day before.", mint: "apple.transaction --set expiresDate=2026-11-19"),
            .init("The same in a receipt.", mint: "apple.app-receipt --set 'in_app[].expires_date=2026-11-19'"),
        ])

    /// 2015-01-01. A later record may still hold a purchase with the date that it was given in 2014.
    private static let firstDay: Day = Day(number: 16_436)

    static func check(_ purchase: Purchase) -> Outcome {
        guard let date = purchase.date, let expiry = purchase.expiry, date.day >= firstDay else {
            return .notApplicable
        }
        return .broken(if: expiry <= date, [purchase[.expiresDate], purchase[.purchaseDate]])
    }
}
