enum RevocationIncomplete: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "revocation-incomplete", strength: .firm,
        statement: "A revocation has both its date and its reason.",
        breach: "The transaction has only one of the two fields of a revocation.",
        consequence: "A server that looks at the other field would go on granting a refunded purchase.",
        source: "Held by both signed revocations of the sample. Older formats may give the date alone.",
        tolerance: "An upgraded transaction may have the date alone.",
        scope: .only(family: "apple.transaction"),
        keptBy: [.init("A refund.", mint: "apple.transaction --set revocationReason=1")],
        brokenBy: [
            .init("A reason without a date.", mint: "apple.transaction --set revocationReason=1 --unset revocationDate")
        ])

    static func check(_ purchase: Purchase) -> Outcome {
        let hasDate = purchase.has(.revocationDate)
        let hasReason = purchase.has(.revocationReason)
        guard hasReason || (hasDate && purchase.flag(.isUpgraded) != true) else { return .notApplicable }
        return .broken(if: hasDate != hasReason, [purchase[.revocationDate], purchase[.revocationReason]])
    }
}
