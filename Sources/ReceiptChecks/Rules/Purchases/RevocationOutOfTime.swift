enum RevocationOutOfTime: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "revocation-out-of-time", strength: .loose,
        statement: "A revocation comes after the purchase, and before the document that tells of it.",
        breach: "The revocation is dated before the purchase or after the signing.",
        consequence: "A server would end access at the wrong time.",
        source: "Held by both signed revocations of the sample. A renewal may be refunded before its period "
            + "starts, and a past period after it has ended.",
        tolerance: "A minute.",
        keptBy: [.init("A refund.", mint: "apple.transaction --set revocationReason=0")],
        brokenBy: [.init("It is dated a year ahead.", mint: "apple.transaction --set revocationDate=2027-11-20")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let revokedAt = purchase.time(.revocationDate) else { return .notApplicable }
        let isEarly = purchase.date?.isLater(than: revokedAt, by: Milliseconds.minute) == true
        let isLate = purchase.signedAt.map { revokedAt.isLater(than: $0, by: Milliseconds.minute) } == true
        return .broken(
            if: isEarly || isLate, [purchase[.revocationDate], purchase[isEarly ? .purchaseDate : .signedAt]])
    }
}
