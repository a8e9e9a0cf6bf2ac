import ReceiptMint
import ReceiptTrust
import ReceiptWire
import Testing

struct GoogleTests {
    private let purchase: JSON = Shared.customer.playPurchase
    private let signature: String

    init() throws { signature = try #require(Shared.mint.playPurchase(purchase)["signature"]?.string) }

    @Test(arguments: ["purchaseData", "data", "json", "originalJson", "signedData"]) func theUsualPairsOfKeysAreRead(
        key: String
    ) throws {
        let pair: JSON = [key: purchase.compact, "signature": signature.replacing("+", with: " ")]
        let unity: JSON = ["Store": "GooglePlay", "TransactionID": "1", "Payload": pair.compact]
        let rows = [pair, unity, unity.setting("Payload", to: pair)].map { ["id": 1, "receipt": $0] as JSON }
        #expect(
            try Dump(rows.map(\.compact).asLines.utf8).records.map(\.reading.signature?.state) == [
                .valid, .valid, .valid,
            ])
    }

    @Test func aRowThatLostItsSignatureIsStillAPurchase() throws {
        let row: JSON = ["purchaseData": purchase.compact, "signature": signature]
        let rows = [row, row.removing("signature"), row.setting("signature", to: JSON.null)]
        #expect(
            try Dump(rows.map(\.compact).asLines.utf8).records.map(\.reading.signature?.state) == [
                .valid, .unsigned, .unsigned,
            ])
    }

    @Test(arguments: [(0, "paid", 2), (4, "pending", 0), (1, "cancelled", 0), (2, "refunded", 2)])
    func eachProductIsATransactionAndOnlyAPaidOneWasBought(state: Int, name: String, bought: Int) throws {
        let order = purchase.removing("productId").setting("productIds", to: ["a", "b"]).setting(
            "purchaseState", to: state)
        let transactions = read(order).receipt?.transactions ?? []
        #expect(transactions.map { [$0.text(.productID), $0.text(.paymentState)] } == [["a", name], ["b", name]])
        #expect(try Dump(order.compact.utf8).profile.cells.values.first?.products.count == bought)
    }

    @Test func signaturesThatStopVerifyingAreDrift() throws {
        let signed = try Shared.mint.playPurchase(purchase)
        var days = Days()
        try days.add(10, (signed, 30))
        try days.add(2, (signed.setting("purchaseData", to: purchase.setting("productId", to: "more")), 30))
        #expect(days.loud.map(\.subject.title) == ["rate-changed google.purchase unverified"])
    }

    @Test func theSignatureMayHaveAColumnOfItsOwn() throws {
        let table = [
            ["id", "purchase", "Signature"], ["1", purchase.compact, signature],
            ["2", purchase.setting("quantity", to: 9).compact, signature],
        ]
        #expect(
            try Dump(table.map(CSVWriter.row).joined().utf8).records.map(\.reading.signature?.state) == [
                .valid, .invalid,
            ])
    }

    @Test func aRewrittenPurchaseIsNeverCalledForged() {
        let sorted = JSON.object((purchase.members ?? []).sorted { $0.key < $1.key })
        let forms: [(JSON, Signature.State)] = [
            (purchase, .valid), (purchase.pretty.json, .valid), (sorted, .unchecked), (sorted.compact.json, .unchecked),
            (sorted.pretty.json, .unchecked),
            (purchase.setting("productId", to: "more").compact.json, .invalid),
            (purchase.setting("packageName", to: "no.key").compact.json, .unchecked),
        ]
        #expect(forms.map { read(["data": $0.0, "signature": signature] as JSON).signature?.state } == forms.map(\.1))
    }

    @Test func aSubscriptionNormalizesWithItsPlanPriceAndOrder() throws {
        let buyer = Customer(seed: 1, at: Shared.now, periods: 3, isSandbox: true)
        for document in [buyer.playSubscription, buyer.playSubscriptionV2] {
            let transaction = try #require(read(document).receipt?.transactions.first)
            #expect(transaction.text(.transactionID) == transaction.text(.originalTransactionID).map { $0 + "..1" })
            #expect(transaction.time(.purchaseDate) == buyer.purchase.originalDate)
            #expect(transaction.time(.expiresDate) == buyer.purchase.expiry)
            #expect(transaction.integer(.price) == 4990)
            #expect(transaction.flag(.autoRenews) == true)
            #expect(transaction.text(.environment) == "sandbox")
        }
    }

    @Test func eachItemOfAnOrderIsATransaction() throws {
        let order = Shared.customer.playSubscriptionV2.changing("lineItems") {
            $0?.array.map { ($0 + [$0[0].setting("productId", to: "add.on")]).json }
        }
        #expect(read(order).receipt?.transactions.map { $0.text(.productID) } == ["pro.monthly", "add.on"])
    }

    @Test func purchasesAreSeenByBasePlanAndLeakNothing() throws {
        let subscription = Shared.customer.playSubscriptionV2.setting(
            "subscribeWithGoogleInfo", to: ["givenName": "Canary"] as JSON)
        let workspace = try Workspace([
            "seen": subscription.compact, "server": "pro.monthly:other",
            "store": #"{"productId":"pro.monthly","basePlans":[{"basePlanId":"other"}]}"#,
        ])
        let check = try workspace.run(
            "receiptwatch catalog check --store store --server server --seen seen --now 2026-11-21")
        #expect(check.output.contains("Customers have paid for pro.monthly:standard"))
        let scan = try workspace.run("receiptwatch scan seen --profile - --records -").output
        #expect(!scan.contains("GPA."))
        #expect(try !(scan + workspace.run("receiptwatch inspect seen").output).contains("Canary"))
    }

    @Test func huaweisLookAlikeIsNotGoogles() {
        #expect(read(purchase.setting("applicationId", to: 1)).verdict == .unrecognized)
    }

    @Test func amazonTakesASchemaFileAlone() throws {
        let response = try json(
            #"{"receiptId":"r","productId":"p","productType":"CONSUMABLE","purchaseDate":1795176000000,"cancelDate":null,"testTransaction":true}"#
        )
        let reading = read(response)
        #expect(reading.receipt?.family.name == "amazon.receipt")
        #expect(reading.verdict == .conforms)
        #expect(reading.receipt?.environment == .sandbox)
        #expect(reading.receipt?.transactions.map { $0.time(.purchaseDate) } == [Shared.now])
    }
}
