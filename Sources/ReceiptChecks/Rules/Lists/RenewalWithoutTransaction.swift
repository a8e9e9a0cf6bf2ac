enum RenewalWithoutTransaction: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "renewal-without-transaction", strength: .firm,
        statement: "Each entry of pending_renewal_info belongs to a subscription in latest_receipt_info.",
        breach: "The renewal info is of a subscription that the response has no transaction of.",
        consequence: "A server would find no expiry for that subscription.",
        source: "Held by all 12 entries of the sample that have an original id.",
        scope: .apple,
        keptBy: [.init("A response as Apple sends it.", mint: "apple.verify-response")],
        brokenBy: [
            .init(
                "It names another subscription.",
                mint: "apple.verify-response --set 'pending_renewal_info[].original_transaction_id=100000000000001'")
        ])

    /// A version 1 notification lists only so many, and may leave a subscription out.
    private static let mostInNotification: Int = 100

    static func check(_ contents: Contents) -> Outcome {
        let classification = contents.document.classification
        let lists = classification.purchaseLists
        guard !lists.isEmpty, classification.entityCount > contents.purchases.count else { return .notApplicable }
        var outcome = Outcome.notApplicable
        for (place, list) in lists.enumerated() where list.entities.count != mostInNotification {
            // A key that comes again is a finding already, and each repeat would cost a pass over all renewals.
            guard !lists[..<place].reversed().contains(where: { $0.field == list.field }) else { break }
            let renewals = classification.renewals(besideList: list.field)
            guard !renewals.isEmpty else { continue }
            outcome = .kept
            let purchases = contents.purchases(among: list.entities)
            let stray = purchases.firstUnmatched(
                of: renewals, by: { classification.fingerprint(.originalTransactionID, of: $0) }, key: \.originalID)
            guard let stray else { continue }
            let renewal = Entity(document: contents.document, entity: stray)
            return .broken([renewal[.originalTransactionID]] + purchases.map { $0[.originalTransactionID] })
        }
        return outcome
    }
}
