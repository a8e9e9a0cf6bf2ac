enum RequestForOtherProduct: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "request-for-other-product", strength: .loose,
        statement: "CONSUMPTION_REQUEST is about a consumable or an auto-renewable subscription.",
        breach: "Apple asks about the use of a product that is neither a consumable nor an auto-renewable "
            + "subscription.",
        consequence: "A server that expects only those two would not answer in time.",
        source: "Held by both such notifications of the sample, which are too few to rule the other types out.",
        scope: .apple,
        keptBy: [.init("A subscription.", mint: "apple.notification-v2 --set notificationType=CONSUMPTION_REQUEST")],
        brokenBy: [
            .init(
                "A non-consumable.",
                mint: "apple.notification-v2 --set notificationType=CONSUMPTION_REQUEST --set "
                    + "data.signedTransactionInfo.type=Non-Consumable")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.type == "CONSUMPTION_REQUEST", let transaction = status.transaction, let kind = transaction.kind
        else { return .notApplicable }
        return .broken(
            if: kind != .consumable && kind != .autoRenewable, [transaction[.productType]] + status.typeFields)
    }
}
