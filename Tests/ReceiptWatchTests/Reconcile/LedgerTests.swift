import ReceiptMint
import ReceiptWire
import Testing

/// Records against the ledger.
struct LedgerTests {
    private let customer: Customer = Books.customer(1)
    private var books: Books = Books()

    @Test mutating func missingPaymentsAreCountedInCustomersAndMoney() throws {
        let coins = (2...4).map { Books.customer($0, product: .coins) }
        books.add(coins[0].transaction.setting("price", to: 4990))
        books.add(coins[0].transaction.setting("price", to: 4990), daysAgo: 9)
        books.add(coins[1].transaction.overlaid(with: ["price": 300_000, "currency": "JPY"]))
        books.add(coins[2].account.verifyResponse, user: "u2")
        let result = try books.reconcile()
        let finding = try #require(result.run.findings.only)
        #expect(result.run.status == 1)
        #expect(
            ["kind", "count", "customers", "without_price"].map { finding[$0]?.scalarText } == [
                "paid-not-recorded", "3", "2", "1",
            ])
        #expect(finding["amounts"] == ["JPY": "300", "USD": "4.99"])
        #expect(Set(result.affected.map { $0["transaction_id"]?.string }) == Set(coins.map { String($0.purchase.id) }))
    }

    @Test(
        arguments: [
            ["price": 0], ["inAppOwnershipType": "FAMILY_SHARED"], ["environment": "Sandbox"],
            ["revocationDate": Books.ago(9).milliseconds], ["purchaseDate": Books.ago(0.5).milliseconds],
            ["purchaseDate": Books.ago(300).milliseconds],
        ] as [JSON])
    mutating func whatNeedNotBeOnTheBooksIsNoFinding(change: JSON) throws {
        books.add(customer.transaction.overlaid(with: change))
        #expect(try books.reconcile().run.status == 0)
    }

    @Test mutating func aForgeryIsNoPurchase() throws {
        books.add(try DatedRecords.forged(customer.transaction).json)
        let result = try books.reconcile()
        #expect(result.run.status == 0)
        #expect(try result.gaps.contains("1 record with an invalid or untrusted signature"))
    }

    @Test mutating func anOldPaymentCountsIfTheLedgerHasAnEarlierOne() throws {
        let renewed = Books.customer(1, periods: 4)
        books.add(renewed.account.verifyResponse)
        books.ledger += [0, 1, 3].map { Books.row(renewed.account.purchases[$0]) }
        #expect(
            try books.reconcile().affected.map { $0["transaction_id"]?.string } == [
                String(renewed.account.purchases[2].id)
            ])
    }

    @Test(
        arguments: [
            ([:], ["refund-not-recorded"]), (["revoked_at": Books.ago(5)], []), (["revoked_at": true], []),
            (["expires_at": Books.ago(5)], []), (["revoked_at": "1970-01-01 00:00:00+00"], ["refund-not-recorded"]),
        ] as [(JSON, [String])], [false, true])
    mutating func theNewestWordCountsBySigningTime(change: (row: JSON, kinds: [String]), isPerSubscription: Bool) throws
    {
        books.add(customer.told(daysAgo: 5).refunded.transaction, daysAgo: 5)
        books.add(customer.transaction, daysAgo: 3)
        books.ledger.append(Books.row(customer.purchase, change.row))
        if isPerSubscription { books.keepRowsForSubscriptions() }
        #expect(try books.reconcile().kinds == change.kinds)
    }

    @Test(arguments: [(nil, []), (Books.ago(5), ["paid-not-recorded"])] as [(Instant?, [String])])
    mutating func aReversedRefundIsFollowed(revoked: Instant?, kinds: [String]) throws {
        books.add(try customer.told(daysAgo: 5).refunded.signedNotification(), daysAgo: 5)
        books.add(try customer.told(daysAgo: 3).signedNotification("REFUND_REVERSED", serial: 1), daysAgo: 3)
        books.ledger.append(Books.row(customer.purchase, ["revoked_at": revoked.orNull]))
        #expect(try books.reconcile().kinds == kinds)
    }

    @Test(arguments: [(0, false), (-20, false), (20, false), (-72, true), (72, true)], [false, true])
    mutating func anExpiryMayDifferByRounding(shift: (hours: Int, differs: Bool), isPerSubscription: Bool) throws {
        books.add(customer.transaction)
        let expiry = customer.purchase.expiry?.adding(seconds: shift.hours * 3600)
        books.ledger.append(Books.row(customer.purchase, ["expires_at": expiry.orNull]))
        if isPerSubscription { books.keepRowsForSubscriptions() }
        #expect(try books.reconcile().kinds == (shift.differs ? ["expiry-differs"] : []))
        #expect(try books.reconcile(flags: "--ledger ledger --tolerance 72").kinds == [])
    }

    @Test(arguments: [(5.0, ["expiry-differs"]), (0.5, [])])
    mutating func anExtensionMustReachTheLedger(daysAgo: Double, kinds: [String]) throws {
        let extended = customer.told(daysAgo: daysAgo).transaction.setting(
            "expiresDate", to: Books.ago(-50).milliseconds)
        books.add(customer.transaction)
        books.add(extended, daysAgo: daysAgo)
        books.ledger.append(Books.row(customer.purchase))
        #expect(try books.reconcile().kinds == kinds)
    }

    @Test mutating func gracePeriodsAndUpgradesMoveTheExpiry() throws {
        let lapsed = Books.customer(1, daysAgo: 35)
        let retry: JSON = ["isInBillingRetryPeriod": true, "gracePeriodExpiresDate": Books.ago(-12).milliseconds]
        let notification = lapsed.told(daysAgo: 4).notification().changing("data.signedRenewalInfo") {
            $0?.overlaid(with: retry)
        }
        books.add(try Shared.mint.notification(notification), daysAgo: 4)
        books.ledger.append(Books.row(lapsed.purchase, ["expires_at": Books.ago(-12)]))
        let upgraded = Books.customer(2)
        books.add(
            upgraded.transaction.overlaid(with: ["isUpgraded": true, "revocationDate": Books.ago(8).milliseconds]))
        books.ledger.append(Books.row(upgraded.purchase, ["expires_at": Books.ago(3)]))
        #expect(try books.reconcile().kinds == [])
    }

    @Test mutating func aRowForASubscriptionMustFollowItsRenewals() throws {
        let renewed = Books.customer(1, periods: 2)
        books.add(renewed.account.verifyResponse)
        let (latest, first) = (renewed.account.purchases[0], renewed.account.purchases[1])
        books.ledger = books.ledger.map { $0.setting("original_transaction_id", to: $0["transaction_id"]) }
        books.ledger.append(Books.row(latest, ["original_transaction_id": String(first.id)]))
        #expect(try books.reconcile().kinds == [], "a row may have the id of its latest payment")

        books.ledger[2] = Books.row(first)
        books.keepRowsForSubscriptions()
        #expect(
            try books.reconcile().affected.map { [$0["kind"]?.string, $0["transaction_id"]?.string] } == [
                ["expiry-differs", String(latest.id)]
            ])
    }

    @Test mutating func anotherProductAndATestPurchaseAreFound() throws {
        let tester = Customer(seed: 2, at: Books.ago(3), isSandbox: true)
        books.add(customer.transaction)
        books.add(tester.transaction)
        books.ledger += [Books.row(customer.purchase, ["product_id": "pro.yearly"]), Books.row(tester.purchase)]
        #expect(try books.reconcile().kinds == ["product-differs", "sandbox-granted"])
        books.ledger[3] = Books.row(tester.purchase, ["environment": "Sandbox"])
        #expect(try books.reconcile().kinds == ["product-differs"])
    }

    @Test(arguments: ["transaction_id", "purchase_token"])
    mutating func aPlayRowMayHaveTheTokenAsItsKey(column: String) throws {
        let renewed = Books.customer(1, periods: 3)
        books.add(renewed.playSubscriptionV2, token: "old")
        books.ledger.append([
            column: "old", "product_id": "pro.monthly:standard", "expires_at": renewed.purchase.expiry.orNull,
        ])
        #expect(try books.reconcile().kinds == [])

        let upgraded = Books.customer(2, daysAgo: 5, product: .yearly)
        books.add(upgraded.playSubscriptionV2.setting("linkedPurchaseToken", to: "old"), daysAgo: 5, token: "new")
        books.ledger.append([column: "new", "product_id": "pro.yearly", "expires_at": upgraded.purchase.expiry.orNull])
        #expect(
            try books.reconcile().affected.map { [$0["kind"]?.string, $0["purchase_token"]?.string] } == [
                ["expiry-differs", "old"]
            ])
    }

    @Test(arguments: [([:], ["refund-not-recorded"]), (["voidedQuantity": 1], [])] as [(JSON, [String])])
    mutating func aLaterAnswerDoesNotUndoAPlayRefund(change: JSON, kinds: [String]) throws {
        let buyer = Books.customer(1, product: .coins)
        books.add(buyer.told(daysAgo: 5).playVoidedPurchase.overlaid(with: change), daysAgo: 5)
        books.add(buyer.playProduct, daysAgo: 4)
        books.ledger.append(["transaction_id": buyer.playProduct["orderId"].orNull])
        #expect(try books.reconcile().kinds == kinds)
    }

    @Test mutating func aLedgerOfSubscriptionsNeedNotHaveConsumables() throws {
        for seed in 1...UInt64(3) { books.add(Books.customer(seed, product: .coins).transaction) }
        books.keepRowsForSubscriptions()
        let result = try books.reconcile()
        #expect(result.run.status == 0)
        #expect(try result.gaps.contains("3 purchases that the ledger lacks: it has hardly any one-time purchase"))
    }

    @Test mutating func keysThatHardlyMatchAreAMistakeInTheSetUp() throws {
        for seed in 1...UInt64(30) { books.add(Books.customer(seed).transaction) }
        let result = try books.reconcile()
        #expect(result.run.status == 2)
        #expect(try result.run.findings == [])
        #expect(result.run.errors.contains("check that its keys are the store's ids"))
    }

    @Test mutating func aFailedRunLeavesTheLastListOfTheAffected() throws {
        for seed in 1...UInt64(30) { books.add(Books.customer(seed).transaction) }
        books.add(Books.customer(31, product: .coins).transaction)
        let run = try books.workspace().run(
            "echo old > list; receiptwatch reconcile dump \(Books.columns) --ledger ledger --affected list >&2; echo $?; cat list"
        )
        #expect(run.output == "2\nold\n")
    }

    @Test mutating func textInPlaceOfACurrencyStaysOutOfTheReport() throws {
        books.add(customer.transaction.setting("currency", to: "ann@example.com"))
        let finding = try #require(books.reconcile().run.findings.only)
        #expect(finding["amounts"] == [:])
        #expect(finding["without_price"]?.integer == 1)
    }
}
