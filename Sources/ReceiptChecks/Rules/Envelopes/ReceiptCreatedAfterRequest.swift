enum ReceiptCreatedAfterRequest: DocumentRule {
    static let info: RuleInfo = RuleInfo(
        id: "receipt-created-after-request", strength: .firm,
        statement: "A receipt is made before it is sent to verifyReceipt.",
        breach: "The receipt was made after the request that verified it.",
        consequence: "A server that keeps the newest receipt would never replace this one.",
        source: "Held by all 16 responses of the sample that have both dates.",
        tolerance: "A minute.",
        keptBy: [
            .init("An old receipt.", mint: "apple.verify-response --set receipt.receipt_creation_date=2026-11-01")
        ],
        brokenBy: [
            .init("One of next week.", mint: "apple.verify-response --set receipt.receipt_creation_date=2026-11-27")
        ])

    static func check(_ contents: Contents) -> Outcome {
        guard let createdAt = contents.time(.createdAt), let signedAt = contents.signedAt else { return .notApplicable }
        return .broken(
            if: createdAt.isLater(than: signedAt, by: Milliseconds.minute), [contents[.createdAt], contents[.signedAt]])
    }
}
