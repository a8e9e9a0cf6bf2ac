import ReceiptFindings
import ReceiptFormats
import ReceiptMint
import ReceiptSchemas
import ReceiptWire
import Testing

/// Errors, orders and empty pages of the Play Developer API.
struct GoogleAnswerTests {
    private let subscription: JSON = Shared.customer.playSubscriptionV2
    private let voided: JSON = ["voidedPurchases": [Shared.customer.playVoidedPurchase]]

    private func error(_ reason: String) -> JSON {
        ["error": ["code": 401, "errors": [["reason": reason] as JSON]] as JSON]
    }

    @Test func aSurgeOfErrorsIsOneFindingThatNamesItsReason() throws {
        var days = Days()
        try days.add(14, (subscription, 200), (error("purchaseTokenNoLongerValid"), 4))
        try days.add(2, (subscription, 150), (error("purchaseTokenNoLongerValid"), 4), (error("permissionDenied"), 50))
        let finding = try #require(days.loud.only)
        #expect(finding.subject.title == "rate-changed google.error error.errors[].reason permissionDenied")
        #expect(finding.firstSeen == Days.first.advanced(by: 14))
    }

    @Test func errorsThatStopAreNoFinding() throws {
        var days = Days()
        try days.add(21, (subscription, 200), (error("notFound"), 60))
        try days.add(7, (subscription, 200))
        #expect(days.loud.map(\.subject.title) == [])
    }

    @Test func fewerOfApplesRecordsDoNotRaiseTheShareOfErrors() throws {
        var days = Days()
        try days.add(14, (subscription, 50), (error("notFound"), 20), (Shared.customer.transaction, 900))
        try days.add(3, (subscription, 50), (error("notFound"), 20))
        #expect(!days.loud.contains { $0.subject.family == "google.error" })
    }

    @Test func anotherAPIsErrorIsNotGoogles() {
        #expect(read(["error": ["code": 404, "message": "No such user"] as JSON] as JSON).verdict == .unrecognized)
    }

    @Test func aRefundedOrderTellsItsAmount() throws {
        let price: JSON = ["currencyCode": "EUR", "units": "12", "nanos": 340_000_000]
        let order = Shared.customer.playOrder.setting("state", to: "REFUNDED")
            .setting("orderHistory.refundEvent", to: ["eventTime": Shared.now] as JSON).setting(
                "lineItems[].total", to: price)
        let record = try #require(try Dump((["orders": [order]] as JSON).compact.utf8).records.only)
        let transaction = try #require(record.reading.receipt?.transactions.only)
        #expect(record.issues.isEmpty)
        #expect(transaction.integer(.price) == 12_340)
        #expect(transaction.text(.currency) == "EUR")
        #expect(transaction.text(.paymentState) == "refunded")
        #expect(transaction.time(.revocationDate) == Shared.now)
    }

    @Test func anEmptyPageAmongVoidedPurchasesIsNoRecord() throws {
        let pages = [[:], voided, ["pageInfo": ["totalResults": 0] as JSON], ["voidedPurchases": [JSON]()]] as [JSON]
        let table = ([["id", "body"]] + pages.map { ["1", $0.compact] }).map(CSVWriter.row).joined()
        for dump in [pages.map(\.compact).asLines, pages.map { (["body": $0] as JSON).compact }.asLines, table] {
            #expect(try Dump(dump.utf8).verdicts == [.conforms])
        }
        #expect(try Dump("{}".utf8).verdicts == [.unrecognized])
    }

    @Test func anEmptyPageInAFileOfItsOwnIsNoFinding() throws {
        let workspace = try Workspace(["days/1.json": "{}", "days/2.json": voided.pretty])
        #expect(try workspace.run("receiptwatch scan days --format json").findings == [])
    }
}
