enum LatestOrderDiffers: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "latest-order-differs", strength: .loose,
        statement: "A Play subscription's latest order is the latest successful order of one of its items.",
        breach: "The latest order is not the latest successful order of any item.",
        consequence: "A server would book an order that was never paid.",
        source: "Held by both public samples. A declined renewal probably breaks it.",
        scope: .google,
        keptBy: [.init("An active subscription.", mint: "google.subscription-v2")],
        brokenBy: [
            .init("A declined renewal.", mint: "google.subscription-v2 --set latestOrderId=GPA.1234-1234-1234-12345..0")
        ])

    static func check(_ contents: Contents) -> Outcome {
        let items = contents.purchases.filter { contents.document.classification.hasOwn(.transactionID, of: $0.entity) }
        guard let latest = contents.fingerprint(.transactionID), let first = items.first else { return .notApplicable }
        return .broken(if: !items.contains { $0.id == latest }, [contents[.transactionID], first[.transactionID]])
    }
}
