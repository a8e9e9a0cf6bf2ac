enum ResponseDiffersFromReceipt: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "response-differs-from-receipt", strength: .firm,
        statement: "A verifyReceipt answer agrees with the signed receipt inside it on each transaction that both "
            + "have.",
        breach: "The unsigned JSON and the signed receipt inside it disagree about a transaction.",
        consequence: "A server that trusts the JSON grants something that Apple has not signed.",
        source: "Apple makes both from the same purchases.",
        tolerance: "Times are compared to the second. Either side may list transactions that the other lacks.",
        scope: .apple.since(year: 2015),
        keptBy: [.init("A response as Apple sends it.", mint: "apple.verify-response")],
        brokenBy: [
            .init(
                "The signed receipt names another product.",
                mint: "apple.verify-response --set 'latest_receipt.in_app[].product_id=pro.yearly'"),
            .init(
                "It has another expiry.",
                mint: "apple.verify-response --set 'latest_receipt.in_app[].expires_date=2026-11-27'"),
            .init(
                "The JSON has another.",
                mint: "apple.verify-response --set 'latest_receipt_info[].expires_date=2027-11-20'"),
        ])

    static func check(_ contents: Contents) -> Outcome {
        guard !contents.purchases.isEmpty, !contents.document.nested.isEmpty else { return .notApplicable }
        var mentions = Dictionary(grouping: contents.purchases, by: \.id)
        mentions[nil] = nil
        var outcome = Outcome.notApplicable
        for nested in contents.document.nested {
            var unchecked = mentions
            for signed in Contents(of: nested.receipt).purchases {
                // Each id is checked once, however often a hostile record repeats it.
                guard let unsigned = unchecked.removeValue(forKey: signed.id) else { continue }
                outcome = outcome.and(check(signed, against: unsigned, inField: nested.field))
            }
        }
        return outcome
    }

    private static func check(_ signed: Purchase, against mentions: [Purchase], inField field: Int) -> Outcome {
        let fixed = mentions.reduce(Outcome.kept) { $0.and($1.agreesInFixedFields(with: signed)) }
        guard let expiry = signed.expiry else { return fixed }
        // The list from the device may be older than an extension. The one beside the signed receipt is as new as that.
        let latest = mentions.filter { $0.document.classification.isListed($0.entity, beside: field) }
        return fixed.and(
            .broken(
                if: latest.contains { $0.expiry?.wholeSeconds != expiry.wholeSeconds },
                latest.map { $0[.expiresDate] } + [signed[.expiresDate]]))
    }
}
