enum StatusEntryDiffers: StatusRule {
    static let info: RuleInfo = RuleInfo(
        id: "status-entry-differs", strength: .firm,
        statement: "An entry of Get All Subscription Statuses repeats its transaction's original id and group.",
        breach: "The entry names another subscription or group than its transaction.",
        consequence: "A server would store the status under the wrong subscription.",
        source: "Held by both entries of the sample.",
        keptBy: [
            .init(
                "An entry as Apple sends it.",
                mint: "apple.server-api --set "
                    + "'data[].lastTransactions[].status=1'")
        ],
        brokenBy: [
            .init(
                "It names another subscription.",
                mint: "apple.server-api --set "
                    + "'data[].lastTransactions[].status=1' --set "
                    + "'data[].lastTransactions[].originalTransactionId=100000000000001'")
        ])

    static func check(_ status: Status) -> Outcome {
        guard let transaction = status.transaction else { return .notApplicable }
        return status.agrees(with: transaction, in: .originalTransactionID).and(
            status.parent.agrees(with: transaction, in: .subscriptionGroup))
    }
}
