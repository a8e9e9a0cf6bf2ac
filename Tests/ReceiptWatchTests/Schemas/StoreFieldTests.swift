import ReceiptWire
import Testing

/// Fields and values that the stores describe, and that no minted specimen has.
struct StoreFieldTests {
    private static let uuid: String = "0f0e0d0c-0b0a-4908-8706-050403020100"
    private static let config: String = """
        {"maxConcurrentRequests":5,"totalRequests":100,"totalDuration":60000,"responseTimeThreshold":700,\
        "successRateThreshold":95}
        """

    private let amazon: JSON = [
        "receiptId": "r1", "productId": "coins", "productType": "CONSUMABLE", "purchaseDate": 1_795_176_000_000,
        "testTransaction": false,
    ]

    private func expectConforms(_ record: JSON, to family: String, at place: SourceLocation = #_sourceLocation) {
        let reading = read(record)
        #expect(reading.receipt?.family.name == family, sourceLocation: place)
        #expect(reading.deviations == [], sourceLocation: place)
    }

    private func specimen(_ family: String) throws -> JSON {
        try #require(read(Shared.record(family)).receipt).classification.root.json
    }

    @Test func anAppTransactionNamesItsStore() throws {
        let transaction = try specimen("apple.app-transaction")
        expectConforms(transaction.setting("storeType", to: "CONSUMER"), to: "apple.app-transaction")
        #expect(read(transaction.setting("storeType", to: "OTHER")).deviations == ["unknown-value storeType=OTHER"])
    }

    @Test func playNotifiesOfAPlanTransition() throws {
        let notification = try specimen("google.notification")
        expectConforms(
            notification.setting("subscriptionNotification.notificationType", to: 21), to: "google.notification")
    }

    @Test(arguments: [
        #"{"members":[{"appTransactionId":"700000000000001"}],"hasMore":true,"paginationToken":"next"}"#,
        #"{"members":[],"hasMore":false}"#,
        #"{"totalSeatCount":5,"availableSeatCount":3,"assignedSeatClaimIds":["\#(uuid)"]}"#,
        #"{"seatClaimId":"\#(uuid)"}"#,
        #"{"imageIdentifiers":[{"imageIdentifier":"\#(uuid)","imageState":"APPROVED","imageSize":"BULLET_POINT"}]}"#,
        #"{"messageIdentifiers":[{"messageIdentifier":"\#(uuid)","messageState":"REJECTED"}]}"#,
        #"{"realtimeURL":"https://example.com/retention"}"#,
        #"{"config":\#(config),"requestId":"\#(uuid)"}"#,
        #"{"config":\#(config),"target":"https://example.com/retention","result":"PENDING","numPending":100}"#,
        #"{"successRate":98,"responseTimes":{"average":9,"p50":8,"p90":20,"p95":30,"p99":90},"failures":{"OTHER":2}}"#,
    ])
    func aServerResponseConforms(body: String) throws {
        expectConforms(try json(body), to: "apple.server-api")
    }

    @Test(arguments: [
        #"{"status":1}"#,
        #"{"messageIdentifier":"\#(uuid)"}"#,
        #"{"groups":[{"groupId":"g1","groupType":"ORGANIZATION","roles":[{"productId":"pro","role":"ADMIN"}]}]}"#,
    ])
    func aResponseOfOneOrdinaryKeyIsLegalButNotClaimed(body: String) throws {
        let family = try #require(Shared.schemas["apple.server-api"])
        #expect(family.classify(try Document.json(body.utf8Bytes).root).deviations.isEmpty)
        #expect(read(body).verdict == .unrecognized)
    }

    @Test func aPageStillNeedsItsList() {
        #expect(read(#"{"paginationToken":"next","hasMore":true}"#).deviations == ["missing-field notificationHistory"])
    }

    @Test func anExternalPurchaseTokenIsNoServerResponse() {
        let token = #"{"appAppleId":1,"bundleId":"a.b","externalPurchaseId":"e1","tokenCreationDate":1795176000000}"#
        #expect(read(token).verdict == .unrecognized)
    }

    @Test func eachVoidedPurchaseOfAPageIsARecord() throws {
        let purchase = Shared.customer.playVoidedPurchase.compact
        let page = #"{"tokenPagination":{"nextPageToken":"next"},"voidedPurchases":[\#(purchase),\#(purchase)]}"#
        #expect(try Dump(page.utf8).verdicts == [.conforms, .conforms])
    }

    @Test(arguments: [
        ("countryCode", [#""US""#, "null"]),
        ("baseReceipts", [#"["r0"]"#, "null"]),
        ("cancelReason", ["0", "1", "2", "4", "null"]),
        (
            "fulfillmentResult",
            [#""FULFILLED""#, #""EXISTING_PURCHASE""#, #""NOT_ELIGIBLE""#, #""UNAVAILABLE""#, "null"]
        ),
    ])
    func anAmazonFieldConforms(key: String, values: [String]) throws {
        for value in values { expectConforms(amazon.setting(key, to: try json(value)), to: "amazon.receipt") }
    }

    @Test(arguments: [
        "Introductory Price - All customers", "Introductory Price - All Customers",
        "Promotional Price - Lapsed customers", "Promotional Price - Lapsed Customers", "Retention Offer",
    ])
    func anAmazonPromotionConforms(type: String) throws {
        let promotions = try json(#"[{"promotionType":"\#(type)","promotionStatus":"Queued"}]"#)
        expectConforms(amazon.setting("promotions", to: promotions), to: "amazon.receipt")
    }

    @Test func aNewAmazonValueDeviates() {
        #expect(read(amazon.setting("cancelReason", to: 9)).deviations == ["unknown-value cancelReason=9"])
        #expect(
            read(amazon.setting("fulfillmentResult", to: "LATE")).deviations == ["unknown-value fulfillmentResult=LATE"]
        )
    }

    @Test func amazonsCountryIsTheStorefront() {
        let transactions = read(amazon.setting("countryCode", to: "DE")).receipt?.transactions
        #expect(transactions?.map { $0.text(.storefront) } == ["DE"])
    }

    @Test(arguments: [
        "members[].appTransactionId", "groups[].groupId", "assignedSeatClaimIds[]", "seatClaimId", "requestId",
        "imageIdentifiers[].imageIdentifier", "messageIdentifiers[].messageIdentifier", "messageIdentifier",
    ])
    func anAppleIDIsMarked(path: String) {
        #expect(Shared.schemas["apple.server-api"]?.field(at: path)?.sensitivity == .identifier)
    }

    @Test(arguments: ["realtimeURL", "target"]) func anEndpointIsSecret(path: String) {
        #expect(Shared.schemas["apple.server-api"]?.field(at: path)?.sensitivity == .secret)
    }

    @Test func aBaseReceiptIsMarked() {
        #expect(Shared.schemas["amazon.receipt"]?.field(at: "baseReceipts[]")?.sensitivity == .identifier)
    }
}
