import ReceiptMint
import ReceiptWire
import Testing

struct PaidPriceTests {
    private static let product: String = TestProduct.coins.id

    /// A first purchase in the United States, so many days before the check.
    private static func purchase(_ milliunits: Int, daysAgo: Int = 0, with more: JSON = [:]) -> JSON {
        Customer(seed: UInt64(milliunits + daysAgo), at: Shared.now.adding(days: -daysAgo), product: .coins).transaction
            .setting("price", to: milliunits).overlaid(with: more)
    }

    private func run(_ purchases: [JSON], price: String = "0.99", format: String = "json") throws -> Workspace.Run {
        let store = #"{"version":{"major":4},"products":[{"productID":"\#(Self.product)","displayPrice":"\#(price)"}]}"#
        return try Workspace(["store": store, "server": Self.product, "seen": purchases.map(\.compact).asLines]).run(
            """
            receiptwatch scan seen --history history.db --now 2026-11-21 > /dev/null
            receiptwatch catalog check --store store --server server --seen history.db --now 2026-11-21 --format \(format)
            """)
    }

    @Test func anotherPriceThanTheCatalogsIsAWarning() throws {
        let run = try run([Self.purchase(990, daysAgo: 9), Self.purchase(7990, daysAgo: 1), Self.purchase(7990)])
        let finding = try #require(run.findings.only)
        #expect(run.status == 1)
        #expect(finding["count"]?.integer == 2)
        #expect(
            finding["message"]?.string
                == "New customers in USA paid 7.99 USD for \(Self.product), without an offer. The store's catalog has 0.99 USD."
        )
    }

    @Test(
        arguments: [
            ["quantity": 2], ["offerType": 3], ["inAppOwnershipType": "FAMILY_SHARED"], ["originalTransactionId": "1"],
            ["storefront": "ARG"], ["purchaseDate": 1_700_000_000_000], ["environment": "Sandbox"],
            ["commitmentInfo": ["totalBillingPeriods": 12] as JSON],
        ] as [JSON])
    func aPriceThatMayDifferIsNotCompared(change: JSON) throws {
        #expect(try run([Self.purchase(1980, with: change)]).findings == [])
    }

    @Test func anEarlierPriceAndAnExperimentFailNothing() throws {
        #expect(try run([Self.purchase(490, daysAgo: 5), Self.purchase(990)]).findings == [])
        #expect(try run([Self.purchase(490), Self.purchase(990)]).findings.map { $0["severity"]?.string } == ["info"])
    }

    @Test func theProductTableShowsWhatWasPaidWhereTheStoreHasNoPrice() throws {
        #expect(try run([Self.purchase(990)], price: "", format: "html").output.contains("paid 0.99 USD in USA"))
    }
}
