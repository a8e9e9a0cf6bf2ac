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
        guard !classification.purchaseLists.isEmpty, classification.entityCount > contents.purchases.count else {
            return .notApplicable
        }
        let renewals = classification.entities(.renewal)
        return classification.purchaseLists.reduce(.notApplicable) { outcome, list in
            guard list.entities.count != mostInNotification else { return outcome }
            return outcome.and(check(renewals, beside: list, in: contents))
        }
    }

    /// Only renewal info that is listed in the same object as the purchases is about them.
    private static func check(_ renewals: [Int], beside list: (field: Int, entities: Range<Int>), in contents: Contents) -> Outcome {
        let classification = contents.document.classification
        let family = classification.family
        let beside = renewals.lazy.filter { renewal in
            family.parent(of: classification[entity: renewal].field).map(family.parent) == family.parent(of: list.field)
        }
        guard !beside.isEmpty else { return .notApplicable }
        let purchases = contents.purchases(among: list.entities)
        let stray = purchases.firstUnmatched(
            of: beside, by: { classification.fingerprint(.originalTransactionID, of: $0) }, key: \.originalID)
        guard let stray else { return .kept }
        let renewal = Entity(document: contents.document, entity: stray)
        return .broken([renewal[.originalTransactionID]] + purchases.map { $0[.originalTransactionID] })
    }
}
