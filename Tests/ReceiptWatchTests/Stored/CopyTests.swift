import Foundation
import ReceiptFindings
import ReceiptFormats
import ReceiptMint
import ReceiptSchemas
import ReceiptWire
import Testing

/// Documents that went through a library's model or a database.
struct CopyTests {
    private static let transaction: JSON = Shared.customer.transaction
    private static let subscription: JSON = Shared.customer.playSubscription
    private static let jsonFamilies: [String] = Shared.families.filter { Shared.schemas[$0]?.envelope == .json }

    private func original(_ family: String) throws -> JSON {
        try #require(read(Shared.record(family)).receipt).classification.root.json
    }

    private func expectRestored(_ copy: JSON, to original: JSON, undoing rewrites: Set<Rewrite>) throws {
        let reading = try #require(try Dump(copy.compact.utf8).records.first).reading
        let receipt = try #require(reading.receipt)
        #expect(reading.deviations == [])
        #expect(receipt.allRewrites == rewrites)
        #expect(receipt.transactions.map(\.data) == read(original).receipt?.transactions.map(\.data))
    }

    @Test(arguments: jsonFamilies) func pascalCaseIsUndoneInEveryFamily(family: String) throws {
        let original = try original(family)
        try expectRestored(original.renamingKeys(\.inPascalCase), to: original, undoing: [.keyCase])
    }

    @Test(arguments: [
        "apple.transaction", "apple.renewal-info", "apple.notification-v2", "google.subscription",
        "google.subscription-v2", "google.notification", "google.order",
    ])
    func snakeCaseIsUndone(family: String) throws {
        let original = try original(family)
        try expectRestored(original.renamingKeys(\.inSnakeCase), to: original, undoing: [.keyCase])
    }

    @Test(
        arguments: [
            "apple.transaction", "apple.renewal-info", "apple.notification-v2", "apple.verify-response",
            "google.subscription", "google.subscription-v2", "google.product-purchase", "google.notification",
            "google.order",
        ], [Rewrite.nulls, .zeroValues])
    func aModelThatFillsInEveryAbsentFieldIsUndone(name: String, filler: Rewrite) throws {
        let original = try original(name)
        let family = try #require(Shared.schemas[name])
        let copy = original.filled(as: family.root, of: family, withNulls: filler == .nulls)
        try expectRestored(copy, to: original, undoing: [filler])
        #expect(read(copy).receipt?.environment == read(original).receipt?.environment)
    }

    @Test func aRealSandboxMarkerStaysWhereTheModelHasNulls() {
        let copy = Self.subscription.overlaid(with: [
            "purchaseType": 0, "cancelReason": JSON.null, "linkedPurchaseToken": "", "autoResumeTimeMillis": "",
        ])
        #expect(read(copy).receipt?.environment == .sandbox)
        #expect(read(copy.setting("cancelReason", to: 0)).receipt?.environment == .production)
    }

    @Test func rawTwinsAndEnumNamesGiveTheStoresValues() throws {
        let offer = Self.transaction.setting("offerType", to: 1)
        let named = offer.overlaid(with: [
            "type": "AUTO_RENEWABLE_SUBSCRIPTION", "environment": "Environment.PRODUCTION",
            "offerType": "INTRODUCTORY_OFFER",
        ])
        try expectRestored(named, to: offer, undoing: [.enumNames])
        let twins = named.overlaid(with: [
            "rawType": "Auto-Renewable Subscription", "rawEnvironment": "Production", "rawOfferType": 1,
        ])
        try expectRestored(twins, to: offer, undoing: [.rawTwins])
    }

    @Test func numbersForEveryInt64AreUndoneButOneIsAChange() throws {
        func asNumber(_ value: JSON?) -> JSON? { value?.string.map(JSON.number) }
        let one = Self.subscription.changing("priceAmountMicros", asNumber)
        #expect(read(one).deviations == ["type-changed priceAmountMicros=integer"])
        let all = one.changing("startTimeMillis", asNumber).changing("expiryTimeMillis", asNumber)
        try expectRestored(all, to: Self.subscription, undoing: [.types])
    }

    @Test func decodedDocumentsTakeThePlaceOfSignedOnesOnlyIfThoseAreGone() throws {
        let signed = try original("apple.notification-v2")
        let beside = signed.setting("data.transactionInfo", to: Self.transaction.setting("productId", to: "other"))
        try expectRestored(beside, to: signed, undoing: [.decodedDocuments])
        let instead = read(beside.removing("data.signedTransactionInfo"))
        #expect(instead.deviations == [])
        #expect(instead.receipt?.transactions.map { $0.text(.productID) } == ["other"])
    }

    @Test func whatTheStoreChangedStillShowsInACopy() {
        let copy = Self.transaction.overlaid(with: ["offerType": JSON.null, "revocationDate": JSON.null])
        #expect(read(copy).deviations == [])
        #expect(read(copy.setting("tier", to: 2)).deviations == ["unknown-field tier"])
        #expect(read(copy.setting("unknownFields", to: ["tier": 2] as JSON)).deviations == ["unknown-field tier"])
        #expect(
            read(copy.overlaid(with: ["type": JSON.null, "rawType": "Rental"])).deviations == [
                "unknown-value type=Rental"
            ])
        #expect(read(copy.setting("bundleId", to: JSON.null)).deviations == ["missing-field bundleId"])
        #expect(
            read(copy.setting("expiresDate", to: 1_800_000_000)).deviations == ["format-changed expiresDate=seconds"])
        #expect(read(copy.setting("currency", to: "")).deviations == ["format-changed currency=empty"])
    }

    @Test(
        arguments: [
            ["offerType": JSON.null], ["price": JSON.null, "currency": JSON.null], ["currency": ""],
            ["environment": "PRODUCTION"],
            ["transactionId": 1000], ["transaction_reason": "PURCHASE"], ["createdAt": 1], ["rawType": "x"],
        ] as [JSON])
    func oneOddityMakesNoCopy(change: JSON) {
        let reading = read(Self.transaction.overlaid(with: change))
        #expect(reading.verdict == .deviates)
        #expect(reading.receipt?.rewrites == [])
    }

    @Test func aDatabasesKeysDoNotExcuseALoneNull() {
        let stored = Self.transaction.overlaid(with: ["_id": "65", "__v": 0, "createdAt": "2026-11-20"])
        #expect(read(stored).receipt?.rewrites == [.databaseKeys])
        #expect(read(stored).deviations == [])
        #expect(read(stored.setting("offerType", to: JSON.null)).deviations == ["type-changed offerType=null"])
    }

    @Test func nothingIsUndoneUnderASignature() throws {
        let nulls: JSON = ["obfuscatedAccountId": JSON.null, "obfuscatedProfileId": JSON.null, "suspended": JSON.null]
        #expect(
            read(try Shared.mint.playPurchase(Shared.customer.playPurchase.overlaid(with: nulls))).deviations.count == 3
        )
        let copy = Self.transaction.overlaid(with: ["offerType": JSON.null, "revocationDate": JSON.null])
        #expect(read(try DatedRecords.signed(copy)).deviations.count == 2)
    }

    @Test func aTeamsOwnRowIsNoCopy() {
        let row: JSON = ["transaction_id": "1", "original_transaction_id": "1", "purchase_date": 1, "user_id": 7]
        #expect(read(row).verdict == .unrecognized)
    }

    @Test func theTagsOfMongoDBAndDynamoDBComeOffWithoutANote() throws {
        let double = Self.transaction.changing("purchaseDate") {
            ["$numberDouble": String(format: "%.12E", $0?.double ?? 0)]
        }
        let mongo: JSON = [
            "_id": ["$oid": "65"] as JSON, "tx": double.changing("price") { ["$numberInt": $0?.scalarText ?? ""] },
            "at": ["$date": ["$numberLong": "1795177800000"] as JSON] as JSON,
        ]
        let item: JSON = ["at": "2026-11-20 12:30:00", "tx": Self.transaction]
        let dynamo: JSON = ["Item": item.taggedForDynamo["M"].orNull]
        for (row, column) in [(mongo, "at"), (dynamo, "Item.at")] {
            let record = try #require(try Dump(row.compact.utf8) { $0.timeColumn = column }.records.first)
            #expect(record.issues.isEmpty)
            #expect(record.reading.receipt?.classification.root.json == Self.transaction)
            #expect(record.record.arrival?.milliseconds == 1_795_177_800_000)
        }
    }

    @Test func copiesOfSeveralKindsGetOneNote() throws {
        let copies = [Self.transaction.renamingKeys(\.inSnakeCase), Self.subscription.setting("_id", to: "65")]
        let run = try Workspace(dump: copies.map(\.compact)).run("receiptwatch scan dump --format json")
        #expect(run.status == 0)
        let message = try #require(try run.findings.only?["message"]?.string)
        for words in ["letter case", "a database's id", "new ones do not show", "raw body"] {
            #expect(message.contains(words))
        }
    }

    private static let oldModelsCopy: JSON = transaction.removing(
        "appTransactionId", "price", "currency", "storefrontId"
    )
    .renamingKeys(\.inSnakeCase)

    @Test(arguments: [[100], [20, 40, 60, 80, 100]]) func startingToStoreCopiesIsOneFinding(percents: [Int]) throws {
        let signed = try DatedRecords.signed(Self.transaction)
        var days = Days()
        try days.add(21, [(signed, 100)])
        for percent in percents + [100, 100, 100] {
            try days.add(1, [(signed, 100 - percent), (Self.oldModelsCopy.compact, percent)])
        }
        let finding = try #require(days.report.findings.only)
        #expect(finding.subject.kind == .rewritten)
        #expect(finding.severity == .warning)
        #expect(finding.firstSeen == Days.first.advanced(by: 21))
    }

    @Test func stoppingIsOneFindingToo() throws {
        var days = Days()
        try days.add(21, (Self.oldModelsCopy, 100))
        try days.add(4, (Self.transaction, 100))
        let finding = try #require(days.report.findings.only)
        #expect(finding.severity == .info)
        #expect(finding.message.contains("no longer"))
    }

    @Test func copiesTeachOnceNoSignedRecordComes() throws {
        let copy = Self.transaction.renamingKeys(\.inSnakeCase)
        var days = Days()
        try days.add(28, [(try DatedRecords.signed(Self.transaction), 100)])
        try days.add(4, (copy, 100))
        try days.add(3, (copy.overlaid(with: ["price": 0, "tier": 2]), 100))
        #expect(Set(days.loud.map(\.subject.kind)) == [.rewritten, .amountChanged, .unknownField])
    }

    @Test func aFieldThatRawRecordsLackIsTheStoresDoing() throws {
        var days = Days()
        try days.add(21, (Self.transaction.setting("_id", to: "65"), 100))
        try days.add(4, (Self.transaction.removing("storefront"), 100))
        #expect(days.loud.contains { $0.subject.kind == .fieldVanished && $0.subject.path == "storefront" })
    }

    @Test func datesAreUndoneOnlyIfAllAreDates() throws {
        func asDate(_ value: JSON?) -> JSON? {
            value?.string.flatMap { Int64($0) }.map { Instant(milliseconds: $0).json }
        }
        let copy = Self.subscription.overlaid(with: ["cancelReason": JSON.null, "purchaseType": JSON.null])
        let one = copy.changing("expiryTimeMillis", asDate)
        #expect(read(one).deviations == ["format-changed expiryTimeMillis=iso-date-fraction"])
        try expectRestored(one.changing("startTimeMillis", asDate), to: Self.subscription, undoing: [.nulls, .dates])
    }

    @Test func aFieldThatVanishesLaterIsTheStoresDoing() throws {
        var days = Days()
        try days.add(14, (Self.transaction, 100))
        try days.add(14, (Self.oldModelsCopy, 100))
        try days.add(3, (Self.oldModelsCopy.removing("storefront"), 100))
        #expect(days.loud.contains { $0.subject.kind == .fieldVanished && $0.subject.path == "storefront" })
    }
}

extension Array {
    var only: Element? { count == 1 ? first : nil }
}

extension String {
    fileprivate var inPascalCase: String {
        split(separator: "_").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    }

    fileprivate var inSnakeCase: String { replacing(/([a-z])([A-Z])/) { "\($0.1)_\($0.2)" }.lowercased() }
}

extension JSON {
    fileprivate func renamingKeys(_ rename: (String) -> String) -> JSON {
        if let array { return .array(array.map { $0.renamingKeys(rename) }) }
        return members.map { .object($0.map { Member(rename($0.key), $0.value.renamingKeys(rename)) }) } ?? self
    }

    /// With every field of the schema, as a model of it would write it.
    fileprivate func filled(as field: Field, of family: Family, withNulls: Bool) -> JSON {
        if let array, let items = field.items {
            return .array(array.map { $0.filled(as: family.fields[items], of: family, withNulls: withNulls) })
        }
        guard members != nil else { return self }
        return field.members.map { family.fields[$0] }.reduce(into: self) { copy, member in
            let zeros: [JSONType: JSON] = [
                .string: "".json, .integer: 0.json, .number: 0.json, .boolean: false.json, .array: .array([]),
            ]
            let zero = member.types.choices.lazy.compactMap { $0 == .object ? JSON.object([]) : zeros[$0] }.first
            let value = self[member.name] ?? (withNulls ? nil : zero)
            copy[member.name] = value?.filled(as: member, of: family, withNulls: withNulls) ?? .null
        }
    }

    fileprivate var taggedForDynamo: JSON {
        switch self {
        case .object(let members): ["M": JSON.object(members.map { Member($0.key, $0.value.taggedForDynamo) })]
        case .array(let items): ["L": items.map(\.taggedForDynamo)]
        case .string: ["S": self]
        case .number(let digits): ["N": digits]
        case .boolean: ["BOOL": self]
        case .null: ["NULL": true]
        }
    }
}
