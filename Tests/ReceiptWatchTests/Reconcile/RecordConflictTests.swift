import ReceiptMint
import ReceiptWire
import Testing

/// Records against each other.
struct RecordConflictTests {
    private let customer: Customer = Books.customer(1)
    private var books: Books = Books()

    /// Each as its severity, kind and count.
    private func findings() throws -> [String] {
        try books.reconcile(flags: "").run.findings.map { finding in
            ["severity", "kind", "count"].compactMap { finding[$0]?.scalarText }.joined(separator: " ")
        }
    }

    @Test(arguments: [
        (1, "PURCHASED", []), (2, "PURCHASED", ["info replayed 1"]), (3, "PURCHASED", ["warning replayed 1"]),
        (5, "FAMILY_SHARED", []),
    ])
    mutating func threeAccountsAreAReplay(accounts: Int, ownership: String, expected: [String]) throws {
        for number in 0..<accounts * 2 {
            books.add(customer.transaction.setting("inAppOwnershipType", to: ownership), user: "u\(number / 2)")
        }
        #expect(try findings() == expected)
        #expect(
            try books.reconcile(flags: "").run.findings.first?["customers"]?.integer
                == (expected.isEmpty ? nil : accounts))
    }

    @Test(arguments: [
        ([0, 0], []), ([0, 1], ["info delivery-repeated 1"]), ([0, 1, 13, 37], ["warning delivery-repeated 1"]),
    ])
    mutating func applesRetriesShowAnEndpointThatDidNotAnswer(hours: [Double], expected: [String]) throws {
        for hour in hours { books.add(try customer.signedNotification(), daysAgo: 10 - hour / 24) }
        #expect(try findings() == expected)
        #expect(try books.reconcile(flags: "").run.output.contains("did not answer in time") == !expected.isEmpty)
    }

    @Test(arguments: [(10.0, []), (4.0, ["warning out-of-order 1"])])
    mutating func aRenewalAfterItsRefundWouldUndoIt(arrival: Double, expected: [String]) throws {
        books.add(try customer.told(daysAgo: 5).refunded.signedNotification(serial: 1), daysAgo: 5)
        books.add(try customer.signedNotification("DID_RENEW"), daysAgo: arrival)
        #expect(try findings() == expected)
    }

    @Test(
        arguments: [
            ["originalTransactionId": "1"], ["productId": "other"], ["purchaseDate": Books.ago(11).milliseconds],
            ["transactionId": "999999999999999"],
        ] as [JSON])
    mutating func idsThatContradictEachOtherAreOneConflict(change: JSON) throws {
        books.add(customer.transaction)
        books.add(customer.transaction.overlaid(with: change))
        #expect(try findings() == ["warning id-conflict 1"])
    }

    @Test mutating func aPeriodWithTwoIDsIsOnTheBooksUnderEither() throws {
        books.add(customer.transaction)
        books.add(customer.transaction.setting("transactionId", to: "999999999999999"))
        books.ledger.append(Books.row(customer.purchase))
        #expect(try books.reconcile().kinds == ["id-conflict"])
    }

    @Test(
        arguments: [([(9.9, 0)], []), ([(7.5, 0)], ["warning unacknowledged 1"]), ([(7.5, 0), (7.4, 1)], [])]
            as [([(Double, Int)], [String])])
    mutating func onlyALateAnswerShowsThatNobodyAcknowledged(
        answers: [(daysAgo: Double, state: Int)], expected: [String]
    ) throws {
        let purchase = Books.customer(1, product: .coins).playProduct
        for (daysAgo, state) in answers {
            books.add(purchase.setting("acknowledgementState", to: state), daysAgo: daysAgo)
        }
        #expect(try findings() == expected)
    }
}
