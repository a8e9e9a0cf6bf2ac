enum EnvironmentsDiffer: DocumentRule, EnvelopeRule {
    static let info: RuleInfo = RuleInfo(
        id: "environments-differ", strength: .firm,
        statement: "All parts of a record name one environment.",
        breach: "One part of the record is from production, and another from a test environment.",
        consequence: "A server that checks only one of them would grant a free test purchase, or refuse a real one.",
        source: "Held by all 16 signed notifications and all 21 responses of the sample that name two.",
        tolerance: "A nested document need not name one, and none did before 2022-02-24.",
        keptBy: [
            .init("A notification from the sandbox.", mint: "apple.notification-v2 --set data.environment=Sandbox")
        ],
        brokenBy: [
            .init(
                "A test purchase inside a notification of production.",
                mint: "apple.notification-v2 --set data.environment=Production --set "
                    + "data.signedTransactionInfo.environment=Sandbox"),
            .init(
                "A response that contradicts its receipt type.",
                mint: "apple.verify-response --set environment=Production --set receipt.receipt_type=ProductionSandbox"),
        ])

    static func check(_ contents: Contents) -> Outcome {
        .broken(if: contents.hasConflict(in: .environment), [contents[.environment]])
    }

    static func check(_ inner: Entity, inside envelope: Entity) -> Outcome {
        inner.agrees(with: envelope, in: .environment)
    }
}
