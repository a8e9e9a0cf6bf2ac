import ReceiptMint
import ReceiptWire
import Testing

/// RevenueCat, Amazon and Huawei.
struct ProviderTests {
    private let workspace: Workspace
    private let customer: Customer = Books.customer(1)

    init() throws { workspace = try Workspace.withRoot() }

    private func signature(of script: String, flags: String) throws -> String? {
        try workspace.run("\(script) | receiptwatch scan - \(flags) --records - --output report").jsonLines.only?[
            "signature"]?.string
    }

    @Test(arguments: [
        ("amazon.notification", "--amazon-cert root/amazon.pem"), ("huawei.purchase", "--huawei-key root/google.pub"),
    ])
    func aSignatureIsCheckedWithTheUsersKey(family: String, flags: String) throws {
        let mint = "receiptwatch mint \(family) --root root"
        #expect(try signature(of: mint, flags: flags) == "valid")
        #expect(try signature(of: mint + #" | sed 's/.*/{"id":1,"body":&}/'"#, flags: flags) == "valid")
        #expect(try signature(of: mint + " | sed s/com.example/com.exampel/", flags: flags) == "invalid")
        if family == "amazon.notification" {
            #expect(try signature(of: mint + #" | sed 's/"Signature":/"Other":/'"#, flags: flags) == "invalid")
        }
        #expect(try signature(of: mint, flags: "--google-key root/google.pub") == "unchecked")
        #expect(try workspace.run(mint + " | receiptwatch scan -").output.contains("no " + flags.prefix { $0 != " " }))
    }

    @Test(arguments: [("1", "sha1"), ("2", "sha256")])
    func amazonSignsTheFieldsThatAreThereInOrder(version: String, digest: String) throws {
        let message = String(customer.amazonNotification.compact.dropLast()) + ",}"
        try workspace.write(
            "signed", "Message\n\(message)\nMessageId\nm\nSubject\ns\nTimestamp\nt\nTopicArn\na\nType\nNotification\n")
        let signature = try workspace.run(
            """
            openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=sns.example
            openssl dgst -\(digest) -sign key signed | openssl base64 -A
            """
        ).output
        let envelope: JSON = [
            "Type": "Notification", "MessageId": "m", "TopicArn": "a", "Subject": "s", "Message": message,
            "Timestamp": "t",
            "SignatureVersion": version, "Signature": signature,
        ]
        try workspace.write("dump", (["Records": [["Sns": envelope] as JSON]] as JSON).compact)
        #expect(try self.signature(of: "cat dump", flags: "--amazon-cert cert") == "valid")
    }

    @Test func huaweiMaySignWithPSS() throws {
        try workspace.write("text", customer.huaweiPurchase.compact)
        let signature = try workspace.run(
            """
            openssl genrsa -out key 3072; openssl pkey -in key -pubout -out public
            openssl dgst -sha256 -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:32 -sign key text | openssl base64 -A
            """
        ).output
        try workspace.write(
            "dump",
            (["purchaseTokenData": customer.huaweiPurchase.compact, "dataSignature": signature] as JSON).compact)
        #expect(try self.signature(of: "cat dump", flags: "--huawei-key public") == "valid")
    }

    @Test func whatIsKnownOnlyAtSecondHandIsLeftOpen() {
        let notification = customer.amazonNotification
        #expect(
            read(notification.overlaid(with: ["notificationType": "GIFTED", "relatedReceipts": ["a": "b"] as JSON]))
                .deviations == [])
        #expect(read(notification.setting("fee", to: 1)).deviations == ["unknown-field fee"])
    }

    @Test func theSamplesConformAndNormalize() throws {
        let path = Workspace.project.appending(path: "samples/providers.jsonl").path
        #expect(try workspace.run("receiptwatch scan '\(path)' --format json").findings == [])
        let sales = try workspace.run("receiptwatch normalize '\(path)'").jsonLines.prefix(3)
        #expect(
            sales.map { [$0["store"]?.string, $0["price_milliunits"]?.scalarText] } == [
                ["apple", "4990"], ["amazon", nil], ["huawei", "4990"],
            ])
    }

    @Test(arguments: ["revenuecat.webhook", "amazon.notification", "amazon.sns-confirmation"])
    func personalFieldsAndTokensAreNotShown(family: String) throws {
        let shown = try workspace.run("receiptwatch mint \(family) --root root > dump; receiptwatch inspect dump")
            .output
        #expect(shown.contains(family))
        #expect(!shown.contains("user-") && !shown.contains("/confirm"))
    }

    @Test(arguments: [false, true])
    func aRelayedPurchaseCountsOnceInReconcile(hasStoresOwn: Bool) throws {
        var books = Books()
        let cancellation: JSON = ["id": "2", "type": "CANCELLATION", "price_in_purchased_currency": 0]
        books.add(customer.revenueCatWebhook.overlaid(with: ["event": cancellation]))
        books.add(customer.revenueCatWebhook.setting("event.purchased_at_ms", to: Books.ago(10.1).milliseconds))
        if hasStoresOwn { books.add(customer.transaction) }
        let result = try books.reconcile()
        #expect(result.affected.map { [$0["kind"]?.string, $0["store"]?.string] } == [["paid-not-recorded", "apple"]])
        #expect(try result.run.findings.only?["amounts"] == ["USD": "4.99"])
    }

    @Test func aLaterEventDoesNotUndoARelayedRefund() throws {
        var books = Books()
        books.add(customer.told(daysAgo: 5).refunded.revenueCatWebhook, daysAgo: 5)
        books.add(customer.told(daysAgo: 4).revenueCatWebhook.setting("event.type", to: "EXPIRATION"), daysAgo: 4)
        books.ledger.append(Books.row(customer.purchase))
        let finding = try books.reconcile().run.findings.only
        #expect(finding?["kind"]?.string == "refund-not-recorded")
        #expect(finding?["amounts"] == ["USD": "4.99"])
    }

    @Test(arguments: [false, true])
    func aRelayedPurchaseCountsOnceInTheCatalog(hasStoresOwn: Bool) throws {
        let customer = Books.customer(1, product: TestProduct("unsold", .autoRenewable, price: 4990))
        let elsewhere = customer.revenueCatWebhook.overlaid(with: [
            "event": ["store": "STRIPE", "product_id": "web"] as JSON
        ])
        let records = [customer.revenueCatWebhook, elsewhere] + (hasStoresOwn ? [customer.transaction] : [])
        try workspace.write("dump", records.map(\.compact).asLines)
        let catalog = Workspace.project.appending(path: "samples/catalog").path
        let run = try workspace.run(
            """
            receiptwatch scan dump --profile profile >&2
            receiptwatch catalog check --store '\(catalog)/Notes.storekit' --server '\(catalog)/products.csv' --seen profile --now \(Shared.now) --format json
            """)
        let bought = try run.findings.filter { ["unsold", "web"].contains($0["value"]?.string) }
        #expect(bought.map { [$0["value"]?.string, $0["count"]?.scalarText] } == [["unsold", "1"]])
    }
}
