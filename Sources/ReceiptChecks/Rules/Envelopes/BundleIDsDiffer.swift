enum BundleIDsDiffer: DocumentRule, EnvelopeRule {
    static let info: RuleInfo = RuleInfo(
        id: "bundle-ids-differ", strength: .firm,
        statement: "All parts of a record name one app.",
        breach: "Two parts of the record name different apps.",
        consequence: "A server that checks only one of them would grant another app's purchase.",
        source: "Held by all 17 signed notifications of the sample.",
        keptBy: [.init("A notification.", mint: "apple.notification-v2")],
        brokenBy: [
            .init(
                "It holds another app's transaction.",
                mint: "apple.notification-v2 --set data.signedTransactionInfo.bundleId=com.example.other")
        ])

    static func check(_ contents: Contents) -> Outcome {
        .broken(if: contents.hasConflict(in: .bundleID), [contents[.bundleID]])
    }

    static func check(_ inner: Entity, inside envelope: Entity) -> Outcome {
        inner.agrees(with: envelope, in: .bundleID)
    }
}
