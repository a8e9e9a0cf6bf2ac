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
