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
        ])

    static func check(_ contents: Contents) -> Outcome {
        guard !contents.purchases.isEmpty, !contents.document.nested.isEmpty else { return .notApplicable }
        let mentions = Dictionary(grouping: contents.purchases, by: \.id)
        let signed = contents.document.nested.lazy.flatMap { Contents(of: $0.receipt).purchases }
        return signed.reduce(.notApplicable) { outcome, purchase in
            guard purchase.id != nil, let unsigned = mentions[purchase.id] else { return outcome }
            return outcome.and(check(purchase, against: unsigned))
        }
    }

    private static func check(_ signed: Purchase, against mentions: [Purchase]) -> Outcome {
        let fixed = mentions.reduce(Outcome.kept) { $0.and($1.agreesInFixedFields(with: signed)) }
        guard let expiry = signed.expiry else { return fixed }
        // The list from the device may be older than an extension, so one mention that agrees is enough.
        let isConfirmed = mentions.contains { $0.expiry?.wholeSeconds == expiry.wholeSeconds }
        return fixed.and(.broken(if: !isConfirmed, mentions.map { $0[.expiresDate] } + [signed[.expiresDate]]))
    }
}
