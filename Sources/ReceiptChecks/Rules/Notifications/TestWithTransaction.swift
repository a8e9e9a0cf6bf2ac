import ReceiptSchemas

enum TestWithTransaction: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "test-with-transaction", strength: .firm,
        statement: "TEST holds no transaction and no renewal info.",
        breach: "The test notification holds a transaction or renewal info.",
        consequence: "A server would either grant a test, or drop a real purchase.",
        source: "Held by the one such notification of the sample.",
        scope: .apple,
        keptBy: [.init("A test.", mint: "apple.notification-v2 --set notificationType=TEST")],
        brokenBy: [
            .init(
                "It holds a transaction.",
                mint: "apple.notification-v2 --set notificationType=TEST --set data.signedTransactionInfo --set "
                    + "data.signedRenewalInfo")
        ])

    static func check(_ status: Status) -> Outcome {
        guard status.type == "TEST" else { return .notApplicable }
        let held: [EntityKind] =
            (status.transaction == nil ? [] : [.purchase]) + (status.renewal == nil ? [] : [.renewal])
        return .broken(if: !held.isEmpty, held.map(status.field(holding:)) + status.typeFields)
    }
}
