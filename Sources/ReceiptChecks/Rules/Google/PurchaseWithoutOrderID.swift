import ReceiptSchemas

enum PurchaseWithoutOrderID: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "purchase-without-order-id", strength: .loose,
        statement: "A Play purchase that has been paid for has an order id.",
        breach: "The purchase has no order id.",
        consequence: "A server that uses the order id as its key would drop the purchase.",
        source: "Google's guide to Play Billing. Promo codes give none.",
        scope: .google,
        keptBy: [.init("A purchase.", mint: "google.purchase")],
        brokenBy: [.init("One without it.", mint: "google.purchase --unset orderId")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard purchase.isGranted, purchase.hasField(for: .transactionID),
            purchase.text(.paymentState).flatMap(PaymentState.init) == .paid
        else { return .notApplicable }
        return .broken(if: !purchase.has(.transactionID), [purchase[.transactionID]])
    }
}
