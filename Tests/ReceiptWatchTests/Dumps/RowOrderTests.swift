import ReceiptFormats
import ReceiptMint
import ReceiptSchemas
import ReceiptWire
import Testing

/// What a row is taken for depends neither on its place nor on what else is installed.
struct RowOrderTests {
    @Test(arguments: [true, false]) func aSignatureColumnMayBeginLate(startsWithBareReceipts: Bool) throws {
        let pair = try json(Shared.record("google.purchase"))
        let text = try #require(pair["purchaseData"]?.string)
        let signature = try #require(pair["signature"])
        let altered: JSON = ["receipt": text.replacing("GPA.", with: "GPB."), "signature": signature]
        let usual: JSON =
            startsWithBareReceipts ? Shared.customer.transaction : ["receipt": Shared.customer.transaction]
        let dump = try Dump((Array(repeating: usual.compact, count: 600) + [altered.compact]).asLines.utf8)
        #expect(dump.records.last?.reading.signature?.state == .invalid)
    }

    @Test(arguments: [
        #"{"itemsHeldForThisAccount":[{"productId":"a","expiryTime":"2026-12-01T00:00:00Z"}]}"#,
        #"{"kind":"a, b","payload":{"value":"x|y;z"},"data":"receipt"}"#,
    ])
    func jsonLinesOfNoFamilyAreUnrecognized(line: String) throws {
        let dump = try Dump(Array(repeating: line, count: 8).asLines.utf8)
        #expect(dump.summary == "JSON Lines")
        #expect(dump.verdicts == Array(repeating: .unrecognized, count: 8))
    }

    @Test func aRowOfOtherKeysIsUnrecognizedAndARowWithoutItsReceiptIsEmpty() throws {
        let rows: [JSON] = [
            ["id": 1, "receipt": Shared.record("apple.transaction")], ["id": 2], ["id": 3, "txn": 7, "msisdn": "1"],
        ]
        #expect(try Dump(rows.map(\.compact).asLines.utf8).verdicts == [.conforms, .empty, .unrecognized])
    }

    @Test func aSignatureIsFoundUnderAKeyWithAPrefix() throws {
        let pair = try json(Shared.record("google.purchase"))
        let altered = try #require(pair["purchaseData"]?.string).replacing("GPA.", with: "GPB.")
        let row: JSON = ["receipt": altered, "receipt_signature": pair["signature"].orNull]
        #expect(try Dump(row.compact.utf8).records.first?.reading.signature?.state == .invalid)
    }

    @Test func aFirstLineWithACommaIsNoHeaderOverBareReceipts() throws {
        let lines = ["error, upstream timed out"] + Array(repeating: Shared.record("apple.transaction"), count: 3)
        #expect(try Dump(lines.asLines.utf8).verdicts == [.unreadable, .conforms, .conforms, .conforms])
    }

    @Test func aReceiptWithSpacesInALogIsOneRecord() throws {
        let lines = try (0..<UInt64(300)).map { seed in
            let receipt = try Shared.mint.appReceipt(Customer(seed: seed, at: Shared.now).account.receiptAttributes)
            return "INFO got: \(Base64.standard.encode(receipt).replacing("+", with: " ")) ok"
        }
        #expect(try Dump(lines.asLines.utf8).verdicts == Array(repeating: .conforms, count: 300))
    }

    @Test(arguments: ["acme.receipt", "zeta.receipt"]) func twoPKCS7FamiliesKeepTheirOwnReceipts(name: String) throws {
        let own = """
            {"x-family": "\(name)", "x-envelope": "pkcs7", "x-versions": [{"date": "2026-01-01", "source": "ours"}],
             "type": "object", "properties": {"licence": {"type": "string", "x-attribute": 9000}}}
            """
        let schemas = try SchemaSet(adding: [SchemaFile(path: "own.json", text: own.utf8Bytes)])
        let reader = ReceiptReader(schemas: schemas, trust: Trust())
        let records = [Shared.record("apple.app-receipt").utf8Bytes, try Shared.mint.appReceipt(["9000": "gold"])[...]]
        #expect(records.map { reader.read($0, now: Shared.now).receipt?.family.name } == ["apple.app-receipt", name])
    }
}
