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
        let renewals = classification.entities(.renewal).map { Entity(document: contents.document, entity: $0) }
        return contents.lists.reduce(.notApplicable) { outcome, list in
            let beside = renewals.filter { isListed($0, beside: list.field) }
            guard !beside.isEmpty, list.purchases.count != mostInNotification else { return outcome }
            let subscriptions = Set(list.purchases.lazy.map(\.originalID))
            let stray = beside.first { renewal in
                renewal.fingerprint(.originalTransactionID).map { !subscriptions.contains($0) } == true
            }
            guard let stray else { return outcome.and(.kept) }
            return outcome.and(
                .broken([stray[.originalTransactionID]] + list.purchases.map { $0[.originalTransactionID] }))
        }
    }

    /// Whether it is in a list of the same object as the list of purchases.
    private static func isListed(_ renewal: Entity, beside list: Int) -> Bool {
        let family = renewal.family
        guard let ownList = family.fields[renewal.document.classification[entity: renewal.entity].field].parent else {
            return false
        }
        return family.fields[ownList].parent == family.fields[list].parent
    }
}
