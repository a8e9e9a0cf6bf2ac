import ReceiptSchemas
import ReceiptWire
import Testing

struct ClassificationTests {
    private let transaction: JSON = Shared.customer.transaction

    @Test(arguments: Shared.families) func aSoundRecordConforms(family: String) {
        let reading = read(Shared.record(family))
        #expect(reading.receipt?.family.name == family)
        #expect(reading.deviations == [])
    }

    /// Every API has errors with a code and a message, so Google's need both of their marks.
    @Test(arguments: Shared.families.filter { $0 != "google.error" }) func recognitionSurvivesTheLossOfAnyField(
        family: String
    ) throws {
        let receipt = try #require(read(Shared.record(family)).receipt)
        guard receipt.family.envelope == .json else { return }
        let document = receipt.classification.root.json
        for member in document.members ?? [] {
            let inner = (member.value.members ?? []).map { member.key + "." + $0.key }
            for path in [member.key] + inner where path != "receipt" {
                #expect(read(document.removing(path)).receipt?.family.name == family, "without \(path)")
            }
        }
    }

    @Test(arguments: [
        ("loyaltyTier", #"{"a":1,"b":2}"#, "unknown-field loyaltyTier"),
        ("price", #""4990""#, "type-changed price=string"),
        ("offerType", "9", "unknown-value offerType=9"),
        ("purchaseDate", "1795176000", "format-changed purchaseDate=seconds"),
        ("quantity", "1.0", "format-changed quantity=decimal"),
        ("transactionId", "null", "type-changed transactionId=null"),
        ("type", #""jo@example.com""#, "unknown-value type=*"),
    ])
    func oneChangeIsOneDeviation(path: String, value: String, deviation: String) throws {
        #expect(read(transaction.setting(path, to: try json(value))).deviations == [deviation])
    }

    @Test func aMissingOrRepeatedKeyDeviates() {
        #expect(read(transaction.removing("productId")).deviations == ["missing-field productId"])
        #expect(read(transaction.compact.dropLast() + #","quantity":2}"#).deviations == ["duplicate-key quantity"])
    }

    @Test func theVersionIsTheOldestThatFits() throws {
        let versions = try [
            transaction.removing("appTransactionId", "price", "currency"), transaction.removing("appTransactionId"),
            transaction,
        ]
        .map { try #require(read($0).receipt).classification.versionIndex }
        #expect(versions[0] < versions[1])
        #expect(versions[1] < versions[2])
    }

    @Test func attributesGoByNameOrElseByNumber() throws {
        let attributes = Shared.customer.account.receiptAttributes.setting("in_app[].1723", to: 1).removing(
            "in_app[].product_id")
        #expect(
            Set(read(try Shared.mint.appReceipt(attributes)).deviations) == [
                "unknown-field in_app[].1723", "missing-field in_app[].product_id",
            ])
    }

    @Test func aNestedDocumentIsClassifiedFromItsOwnRoot() throws {
        let changed = Shared.customer.notification().setting("data.signedTransactionInfo.offerType", to: 9)
        let reading = read(try Shared.mint.notification(changed))
        #expect(reading.verdict == .deviates)
        #expect(reading.deviations == ["unknown-value offerType=9"])
    }

    @Test func anExtensionTeachesAFieldAndAValue() throws {
        let text = #"{"x-family":"apple.transaction","properties":{"tier":{"type":"string"},"offerType":{"enum":[9]}}}"#
        let family = try #require(
            try SchemaSet(adding: [SchemaFile(path: "own.json", text: text.utf8Bytes)])["apple.transaction"])
        let changed = transaction.setting("tier", to: "gold").setting("offerType", to: 9)
        #expect(family.classify(try Document.json(changed.compact.utf8Bytes).root).deviations.isEmpty)
    }

    @Test(arguments: ["f0", "f63", "f64", "f99"])
    func aMemberOfAWideObjectIsMissedAndFoundTwice(_ name: String) throws {
        let names = (0..<100).map { "f\($0)" }
        let schema: JSON = [
            "x-family": "own.wide", "x-versions": [["date": "2026-01-01", "source": "samples"] as JSON],
            "x-recognize": [["of": ["f1"]] as JSON], "required": names,
            "properties": JSON.object(names.map { JSON.Member($0, ["type": "integer"]) }),
        ]
        let family = try #require(
            try SchemaSet(adding: [SchemaFile(path: "wide.json", text: schema.compact.utf8Bytes)])["own.wide"])
        func deviations(_ keys: [String]) throws -> [String] {
            let document = try Document.json(JSON.object(keys.map { JSON.Member($0, 1.json) }).compact.utf8Bytes)
            return family.classify(document.root).deviations.listed.map { "\($0.kind.name) \($0.path)" }
        }
        #expect(try deviations(names) == [])
        #expect(try deviations(names.filter { $0 != name }) == ["missing-field \(name)"])
        #expect(try deviations(names + [name]) == ["duplicate-key \(name)"])
    }

    @Test func aStockValidatorAcceptsEveryVersionAndAgreesWithUs() throws {
        let cases = try Shared.families.map { name -> JSON in
            let receipt = try #require(read(Shared.record(name)).receipt)
            let versions = receipt.family.versions.indices.map(receipt.family.plainSchema)
            return [
                "versions": versions, "fits": receipt.classification.versionIndex,
                "document": receipt.classification.root,
            ]
        }
        let script = """
            import json
            from jsonschema import Draft202012Validator as Validator
            for case in json.load(open("cases.json")):
                for schema in case["versions"]: Validator.check_schema(schema)
                accepts = [Validator(schema).is_valid(case["document"]) for schema in case["versions"]]
                print(accepts.index(True) == case["fits"], Validator(case["versions"][-1]).is_valid({**case["document"], "new": 1}))
            """
        let run = try Workspace(["cases.json": cases.json.compact, "check.py": script]).run(
            "\(Workspace.python) check.py")
        #expect(run.output == String(repeating: "True False\n", count: cases.count), "\(run.errors)")
    }
}
