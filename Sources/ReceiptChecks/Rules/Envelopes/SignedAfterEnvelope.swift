enum SignedAfterEnvelope: EnvelopeRule {
    static let info: RuleInfo = RuleInfo(
        id: "signed-after-envelope", strength: .loose,
        statement: "A nested document is signed no later than the document around it.",
        breach: "A nested document was signed after the document around it.",
        consequence: "A server that orders events by one of the two times would get the order wrong.",
        source: "All 15 of the sample are within a second. The one of production is 13 milliseconds later.",
        tolerance: "A minute.",
        keptBy: [
            .init(
                "It is 13 milliseconds later.",
                mint: "apple.notification-v2 --set data.signedTransactionInfo.signedDate=2026-11-20T00:00:00.013Z")
        ],
        brokenBy: [
            .init(
                "It is an hour later.",
                mint: "apple.notification-v2 --set data.signedTransactionInfo.signedDate=2026-11-20T01:00:00Z")
        ])

    static func check(_ inner: Entity, inside envelope: Entity) -> Outcome {
        guard let innerTime = inner.time(.signedAt), let outerTime = envelope.time(.signedAt) else {
            return .notApplicable
        }
        return .broken(
            if: innerTime.isLater(than: outerTime, by: Milliseconds.minute), [inner[.signedAt], envelope[.signedAt]])
    }
}
