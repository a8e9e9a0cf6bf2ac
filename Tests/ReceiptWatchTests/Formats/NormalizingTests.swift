import ReceiptMint
import ReceiptWire
import Testing

struct NormalizingTests {
    @Test(
        arguments: Shared.families.filter {
            $0.hasPrefix("apple.") && !["apple.renewal-info", "apple.app-transaction"].contains($0)
        })
    func aPurchaseHasTheSameFieldsInEveryFormat(family: String) throws {
        let customer = Shared.customer
        let purchase = Shared.customer.purchase
        let transactions = try #require(read(Shared.record(family)).receipt).transactions
        let transaction = try #require(transactions.first { $0.text(.transactionID) == String(purchase.id) })
        #expect(transaction.text(.bundleID) == Account.usualBundleID)
        #expect(transaction.text(.productID) == customer.purchase.product.id)
        #expect(transaction.text(.originalTransactionID) == String(customer.purchase.originalID))
        #expect(transaction.time(.purchaseDate) == purchase.date)
        #expect(transaction.time(.expiresDate) == purchase.expiry)
        #expect(transaction.integer(.quantity) == 1)
        #expect(transaction.time(.revocationDate) == nil)
    }

    @Test func mentionsOfOnePurchaseAreMerged() throws {
        let response = Shared.customer.account.verifyResponse
            .setting("latest_receipt_info[].cancellation_date_ms", to: "1795176000000")
            .setting("latest_receipt", to: Shared.record("apple.app-receipt"))
        let transactions = try #require(read(response).receipt).transactions
        #expect(transactions.map { $0.time(.revocationDate) } == [Shared.now, Shared.now])
        #expect(transactions.map { $0.flag(.autoRenews) } == [true, true])
    }

    @Test(arguments: [
        ("apple.app-receipt", "apple.verify-response"), ("apple.transaction-receipt", "apple.verify-response-ios6"),
    ])
    func aResponseThatWeWriteConformsToo(family: String, responseFamily: String) throws {
        let response = try #require(read(Shared.record(family)).receipt?.verifyResponse(now: Shared.now))
        #expect(response["status"]?.integer == 0)
        #expect(read(response).receipt?.family.name == responseFamily)
        #expect(read(response).deviations == [])
    }

    @Test func plainJSONBesideASignedDocumentAddsNothingToIt() throws {
        let buyer = Customer(seed: 2, at: Shared.now, product: .coins, isSandbox: true)
        let copy = buyer.transaction.setting("signedDate", to: 1_700_000_000_000).setting(
            "offerIdentifier", to: "forged")
        let wrapper: JSON = [
            "environment": "Production", "bundleId": "other",
            "signedTransactions": [try Shared.mint.jws(buyer.transaction).json, copy],
        ]
        let receipt = try #require(read(wrapper).receipt)
        let transaction = try #require(receipt.transactions.first)
        #expect(transaction.signature == .valid)
        #expect(transaction.text(.offerID) == nil)
        #expect(transaction.text(.environment) == "sandbox")
        #expect(receipt.bundleID == Account.usualBundleID)
    }

    @Test(arguments: [("signedTransactions", Limits.documents), ("latest_receipt_info", Limits.entities)])
    func aSwarmOfEmptyObjectsIsRefused(key: String, limit: Int) {
        let record = Shared.record(key == "signedTransactions" ? "apple.server-api" : "apple.verify-response")
        let swarm = record.replacing("\"\(key)\":[", with: "\"\(key)\":[" + String(repeating: "{},", count: limit))
        #expect(read(swarm).failure?.cause == .tooLarge)
    }

    @Test func anUntrustedReceiptNeverGetsStatusZero() {
        let reading = Shared.reader(trusting: "").read(Shared.record("apple.app-receipt").utf8Bytes, now: Shared.now)
        #expect(reading.receipt?.verifyResponse(now: Shared.now)?["status"]?.integer == 21003)
    }
}
