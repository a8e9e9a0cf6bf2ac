import ReceiptFindings
import ReceiptMint
import ReceiptWire
import Testing

struct PriceTests {
    private func priced(_ milliunits: Int) -> JSON { Shared.customer.transaction.setting("price", to: milliunits) }

    @Test func aPhoneInALoopDoesNotHideAPriceOfZero() throws {
        var days = Days()
        try days.add(10, (priced(9990), 500))
        try days.add(1, [(priced(9990).compact, 20_000)], user: 1, advancing: false)
        try days.add(1, (priced(9990), 400), (priced(0), 100))
        #expect(days.loud.contains { $0.subject.kind == .amountChanged })
    }

    @Test func aFindingSaysWhereElseItsPriceIsWrong() throws {
        let yearly = priced(9990).setting("productId", to: "pro.yearly")
        let free = [priced(0), yearly.setting("price", to: 0)]
        func notification(of transaction: JSON) -> JSON {
            Shared.customer.notification().overlaid(with: ["data": ["signedTransactionInfo": transaction] as JSON])
        }
        var days = Days()
        try days.add(10, (priced(9990), 40), (yearly, 20), (notification(of: priced(9990)), 30))
        try days.add(1, (free[0], 40), (free[1], 20), (notification(of: free[0]), 30))
        let finding = try #require(days.loud.first { $0.subject.kind == .amountChanged })
        #expect(finding.count == 60)
        #expect(
            finding.notes.dropFirst() == [
                "It affects 1 other product too.", "It also shows in 30 more records, of apple.notification-v2.",
            ])
    }

    @Test func oneCustomerDoesNotSetTheUsualPrice() throws {
        var days = Days()
        try days.add(10, [(priced(10).compact, 1)], user: 1)
        try days.add(10, (priced(9990), 30))
        #expect(days.loud.isEmpty)
    }

    @Test func manyRarePricesDoNotCrowdOutTheUsualOne() throws {
        var days = Days()
        try days.add(1, (5000..<5100).map { (priced($0).compact, 1) })
        try days.add(10, (priced(9990), 30))
        try days.add(1, (priced(0), 30))
        #expect(days.loud.flatMap(\.notes) == ["pro.monthly cost 9.99 USD, and now costs 0 USD."])
    }

    @Test func pricesThatHaveBeenZeroForMonthsAreNotCalledFine() throws {
        var days = Days()
        try days.add(10, (priced(9990), 30))
        try days.add(80, (priced(0), 30))
        #expect(
            days.report.unjudged.contains(
                "the prices of apple.transaction: most are 0, and too few earlier days show another price"))
    }
}
