import ReceiptMint
import ReceiptWire
import Testing

/// Periods that a refund, an upgrade or the server itself has cut short.
struct EarlyEndTests {
    private let customer: Customer = Books.customer(1)
    private var books: Books = Books()

    private static func playRow(_ customer: Customer, until expiry: Instant?) -> JSON {
        ["transaction_id": customer.playSubscriptionV2["latestOrderId"].orNull, "expires_at": expiry.orNull]
    }

    @Test mutating func aRowThatStaysRevokedAfterANewPaymentIsFound() throws {
        books.add(customer.transaction)
        books.ledger.append(Books.row(customer.purchase, ["revoked_at": Books.ago(15)]))
        books.keepRowsForSubscriptions()
        #expect(try books.reconcile().kinds == ["paid-not-recorded"])
    }

    @Test(
        arguments: [
            (["revoked_at": Books.ago(5)], "1 purchase that the ledger has revoked"),
            (["expires_at": JSON.null], "1 purchase for which the ledger has no expiry"),
        ] as [(JSON, String)])
    mutating func aRowThatCannotBeComparedIsListed(change: JSON, gap: String) throws {
        books.add(customer.transaction)
        books.ledger.append(Books.row(customer.purchase, change))
        let result = try books.reconcile()
        #expect(try result.kinds == [])
        #expect(try result.gaps.contains(gap))
    }

    @Test(arguments: ["9999-12-31", "infinity", "4102444800000", "N"])
    mutating func aRowThatIsNeverRevokedStillGrants(never: String) throws {
        books.add(customer.told(daysAgo: 5).refunded.transaction, daysAgo: 5)
        books.ledger.append(Books.row(customer.purchase, ["revoked_at": never]))
        #expect(try books.reconcile().kinds == ["refund-not-recorded"])
    }

    @Test mutating func aRefundMayHaveARowOfItsOwn() throws {
        books.add(customer.told(daysAgo: 5).refunded.transaction, daysAgo: 5)
        let refund: JSON = ["expires_at": Books.ago(5), "revoked_at": Books.ago(5)]
        books.ledger += [Books.row(customer.purchase), Books.row(customer.purchase, refund)]
        #expect(try books.reconcile().kinds == [])
    }

    @Test mutating func aRefundIsFoundUnderThePeriodsOtherID() throws {
        books.add(customer.transaction)
        books.add(customer.told(daysAgo: 5).refunded.transaction.setting("transactionId", to: "9"), daysAgo: 5)
        books.ledger.append(Books.row(customer.purchase))
        #expect(try books.reconcile().kinds.contains("refund-not-recorded"))
    }

    @Test mutating func anUpgradeShowsInTheNextTransaction() throws {
        let upgrade = Books.customer(2, daysAgo: 5, product: .yearly)
        books.add(customer.transaction)
        books.add(upgrade.transaction.setting("originalTransactionId", to: String(customer.purchase.id)), daysAgo: 5)
        books.ledger += [Books.row(customer.purchase, ["expires_at": Books.ago(5)]), Books.row(upgrade.purchase)]
        #expect(try books.reconcile().kinds == [])
    }

    @Test(arguments: [(Books.ago(5), []), (Books.ago(-20), ["expiry-differs"])] as [(Instant, [String])])
    mutating func aReplacedPlayOrderMustEnd(expiry: Instant, kinds: [String]) throws {
        let upgrade = Books.customer(2, daysAgo: 5, product: .yearly)
        books.add(customer.playSubscriptionV2, token: "old")
        books.add(upgrade.playSubscriptionV2.setting("linkedPurchaseToken", to: "old"), daysAgo: 5, token: "new")
        books.ledger += [Self.playRow(customer, until: expiry), Self.playRow(upgrade, until: upgrade.purchase.expiry)]
        #expect(try books.reconcile().kinds == kinds)
    }

    @Test(arguments: [(Books.ago(5), []), (Books.ago(-20), ["refund-not-recorded"])] as [(Instant, [String])])
    mutating func aPlayRevocationIsOfTheLatestOrder(expiry: Instant, kinds: [String]) throws {
        let revocation = customer.told(daysAgo: 5).playNotification.changing("subscriptionNotification") {
            $0?.overlaid(with: ["notificationType": 12, "purchaseToken": "t"])
        }
        books.add(customer.playSubscriptionV2, token: "t")
        books.add(try Shared.mint.seal(revocation, as: "google.notification"), daysAgo: 5)
        books.ledger.append(Self.playRow(customer, until: expiry))
        #expect(try books.reconcile().kinds == kinds)
    }

    @Test mutating func aPlayRevocationIsNotOfAPeriodThatGoogleLaterCallsActive() throws {
        let revocation = customer.told(daysAgo: 5).playNotification.changing("subscriptionNotification") {
            $0?.overlaid(with: ["notificationType": 12, "purchaseToken": "t"])
        }
        books.add(try Shared.mint.seal(revocation, as: "google.notification"), daysAgo: 5)
        books.add(customer.playSubscriptionV2, daysAgo: 4, token: "t")
        books.ledger.append(Self.playRow(customer, until: customer.purchase.expiry))
        #expect(try books.reconcile().kinds == [])
    }

    @Test mutating func aMissingPurchaseWhosePriceIsZeroForNoReasonIsListed() throws {
        books.add(customer.transaction.setting("price", to: 0))
        let result = try books.reconcile()
        #expect(try result.kinds == [])
        #expect(try result.gaps.contains("1 purchase that the ledger lacks: the price is 0"))
    }

    @Test mutating func aMissingRefundSaysIfTheLedgerHasNoColumnForIt() throws {
        books.add(customer.told(daysAgo: 5).refunded.transaction, daysAgo: 5)
        books.ledger = (books.ledger + [Books.row(customer.purchase)]).map { $0.removing("revoked_at") }
        #expect(try books.reconcile().run.findings.only?["notes"]?.compact.contains("revoked_at=NAME") == true)
    }

    @Test mutating func aTimelineNamesThePaymentThatTheLedgerLacks() throws {
        let renewal = customer.transaction.setting("transactionId", to: "77")
        for record in [customer.transaction, renewal] { books.add(record) }
        books.ledger.append(Books.row(customer.purchase))
        let run = try books.workspace().run("receiptwatch inspect --timeline 77 dump \(Books.columns) --ledger ledger")
        #expect(run.output.hasSuffix("  The ledger has no row with the id 77.\n"))
    }

    @Test mutating func aPubSubMessageKeepsItsIDInAColumn() throws {
        let message = try Shared.mint.seal(customer.playNotification, as: "google.notification")
        for daysAgo in [10.0, 9] { books.add(message, daysAgo: daysAgo) }
        #expect(try books.reconcile(flags: "").affected.map { $0["kind"]?.string } == ["delivery-repeated"])
    }

    @Test mutating func aPlayProductThatTurnsCancelledWasRefunded() throws {
        let buyer = Books.customer(1, product: .coins)
        books.add(buyer.playProduct)
        books.add(buyer.playProduct.setting("purchaseState", to: 1), daysAgo: 5)
        books.ledger.append(["transaction_id": buyer.playProduct["orderId"].orNull])
        #expect(try books.reconcile().kinds == ["refund-not-recorded"])
    }

    @Test mutating func aRowMayKeepItsFirstIDAndTakeEachNewExpiry() throws {
        let renewed = Books.customer(1, periods: 2)
        books.add(renewed.account.verifyResponse)
        let (latest, first) = (renewed.account.purchases[0], renewed.account.purchases[1])
        books.ledger.append(Books.row(first, ["expires_at": latest.expiry.orNull]))
        #expect(try books.reconcile().kinds == [])
    }
}
