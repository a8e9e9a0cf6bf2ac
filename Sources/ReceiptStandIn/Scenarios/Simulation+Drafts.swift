import ReceiptMint
import ReceiptSchemas
import ReceiptWire

extension Simulation {
    /// A file that `mint scenario` writes.
    package struct Output: Sendable {
        package let name: String
        package let drafts: [Draft]
    }

    /// The story in every format: the account as it ends, and each notification as it was sent.
    package func outputs(of scenario: Scenario, in schemas: SchemaSet) throws(MintError) -> [Output] {
        let notifications = events.compactMap { $0.notification(inVersion1: scenario.sendsVersion1) }
        let files: KeyValuePairs<String, [(family: String, payload: JSON)]> = [
            "receipt.txt": [(FamilyName.appReceipt, account.receiptAttributes)],
            "verify-response.json": [(FamilyName.verifyResponse, account.fullVerifyResponse)],
            "transactions.txt": account.purchases.reversed().map {
                (FamilyName.transaction, account.transaction(of: $0))
            },
            "renewal-info.txt": account.subscriptions.map { (FamilyName.renewalInfo, account.renewalInfo(of: $0)) },
            "notifications.jsonl": notifications,
        ]
        return try files.map { name, documents throws(MintError) in
            Output(
                name: name,
                drafts: try documents.map { family, payload throws(MintError) in
                    try Draft(payload, of: family, in: schemas).trimmed()
                })
        }
    }
}
