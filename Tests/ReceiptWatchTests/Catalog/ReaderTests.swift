import Foundation
import ReceiptCatalog
import ReceiptConfig
import ReceiptMint
import ReceiptWire
import Testing

struct ReaderTests {
    private func products(in text: some Sequence<UInt8>, mapping: String = "") throws -> [Product] {
        var reader = ServerReader(mappings: try Tree(yaml: mapping.utf8Bytes).items.map(ServerMapping.init))
        try reader.read(CatalogFile(path: "f", content: Bytes(text)))
        return reader.catalog.products
    }

    private func summaries(of text: String, mapping: String = "") throws -> [String] {
        try products(in: text.utf8, mapping: mapping).map {
            [$0.store?.rawValue, $0.id, $0.summary].compactMap(\.self).joined(separator: " ")
        }
    }

    private static let plain: [String] = [
        #"[{"id":1.10,"type":"consumable","price":1299.5},{"id":"007","type":"auto_renewable","period":"P1M"}]"#,
        "// ours\n{\"products\": {\"1.10\": {\"type\": \"CONSUMABLE\", \"price\": \"1299.50\",}, /* x */ \"007\": {\"type\": \"recurring\", \"period\": \"monthly\"}}}",
        "{\"id\":\"1.10\",\"type\":\"consumable\",\"price\":1299.5}\n{\"id\":\"007\",\"type\":\"auto_renewable\",\"period\":\"P1M\",\"price\":null}\n",
        "base: &sub {type: auto_renewable}\nproducts:\n  - {id: 1.10, type: consumable, price: 1.2995E+03}\n  - {<<: *sub, id: 007, period: ONE_MONTH}\n",
        "\u{FEFF}Price list;;;\r\n;;;\r\nID;Type;Price;Period\r\n1.10;Consumable;1.299,50;-\r\n;;;\r\n007;Auto-Renewable;;1 month\r\n",
        "id,Product ID,Kind,Price,Duration\r1,1.10,consumable,\"$1,299.50\",\r2,007,Auto-Renewable Subscription,N/A,1 Month\rTotal,,,1299.5,\r",
        "  id  |      type      | price  | period\n------+----------------+--------+---\n 1.10 | consumable     | 1299.5 |\n 007  | auto_renewable |        | 1 mon\n(2 rows)\n",
    ]

    @Test(arguments: plain) func thePlainFormatIsReadHoweverItWasSaved(text: String) throws {
        #expect(try summaries(of: text) == ["1.10 consumable, 1299.5", "007 auto_renewable, P1M"])
        #expect(try products(in: #require(text.data(using: .utf16LittleEndian))).map(\.id) == ["1.10", "007"])
    }

    @Test(arguments: [
        ("id,store\na,ios\nb,shop\n", "f:3: expected apple, google or both for store, not 'shop'"),
        (
            "id;price\na;1.299\n",
            "f:2: the price '1.299' could have a decimal mark or a thousands mark; write it with two decimals or none"
        ),
        (
            "id,price\na,0,99\n",
            "f:2: this row has more cells than the header; quote a value that has the separator in it"
        ),
        ("id,price\na,1\n,2\n", "f:3: this product has no id"),
        ("id,price\n\"a,1\nb,2\n", "f:2: this row opens a quote and does not close it"),
        ("[\n{\"id\":\"a\"},\n{\"id\" \"b\"}]", "f:3: expected ':'"),
        (
            "[\n{\"id\":\"a\"},\n{\"id\":\"b\",\n\"period\":\"P\"}]",
            "f:4: expected a length such as P1M, 1 month or 30 for period, not 'P'"
        ),
        ("<a>\n<b></a>", "f:2: "),
        (#"{"catalog_version":2}"#, "f:1: this release reads snapshots up to format 1; upgrade receiptwatch"),
    ])
    func aMistakeGetsItsLineAndCause(text: String, message: String) {
        let failure = #expect(throws: CatalogError.self) { try products(in: text.utf8) }
        #expect(failure?.description.hasPrefix(message) == true, "\(failure?.description ?? "")")
    }

    @Test(arguments: [
        (
            "shop:\n  apple: {a.x: 30}\n  google: {g.x: P1Y}\n",
            "- {products: shop.apple.*, id: $key, period: $value, set: {store: apple}}\n- {products: shop.google.*, google-id: $key, period: $value}",
            ["apple a.x P30D", "google g.x P1Y"]
        ),
        (
            #"{"items":[{"n":"a","cost":{"RM":499}},{"n":"b","cost":{"gold":5}}]}"#,
            "{products: items, id: n, having: cost.RM, price: cost.RM, price-unit: cents}", ["a 4.99"]
        ),
        (
            "iOS;Droid\na;b\n;c\n", "{apple-id: iOS, google-id: Droid}",
            ["apple a listed", "google b listed", "google c listed"]
        ),
        (
            #"<shop><!-- <item id="no"/> --><item id="a"><kind>0</kind></item></shop>"#,
            "{products: shop.item, id: id, type: kind, values: {type: {0: consumable}}}", ["a consumable"]
        ),
        (
            "<plist><dict><key>All</key><array><string>a</string><string>b</string></array></dict></plist>",
            "{products: All, id: $value}", ["a listed", "b listed"]
        ),
    ])
    func aMappingReadsTheServersOwnFile(text: String, mapping: String, expected: [String]) throws {
        #expect(try summaries(of: text, mapping: mapping) == expected)
    }

    @Test func xmlNeverReadsAnotherFile() throws {
        let workspace = try Workspace(["secret": "LEAKED"])
        let text = #"<!DOCTYPE a [<!ENTITY e SYSTEM "file://\#(workspace.folder.path)/secret">]><a><id>x&e;</id></a>"#
        #expect(try summaries(of: text, mapping: "{products: a, id: id}") == ["x&e; listed"])
    }

    @Test func aStoreKitFilesKeyIsNeverPrinted() throws {
        let file =
            #"{"version":{"major":3},"subscriptionOffersKeyPair":{"privateKey":"PRIVATE"},"products":[{"productID":"a"}]}"#
        let run = try Workspace(["whole": file, "cut": String(file.prefix(70))]).run(
            "for file in whole cut; do receiptwatch catalog show $file --format json; receiptwatch catalog check --store $file --server $file; done 2>&1"
        )
        #expect(run.output.contains("cut:1: expected a closing quote"))
        #expect(!run.output.contains("PRIV"))
    }

    @Test func noMutationTraps() {
        var random = SeededRandom(seed: 8)
        let outcomes = Self.plain.flatMap { text in
            (0..<200).map { _ in (try? products(in: random.mutating(Array(text.utf8)))) != nil }
        }
        #expect(Set(outcomes) == [true, false])
    }

    @Test func aStoredSnapshotStillOpens() throws {
        let products = try products(in: Data(contentsOf: Workspace.fixtures.appending(path: "stored/snapshot-1.json")))
        #expect(products.count == 6)
        #expect(products.last?.summary == "auto_renewable, P1M, 4.99 USD")
        #expect(products.last?.prices?.count == 2)
    }

    @Test(.needsCorpus) func realFilesHoldWhatTheManifestSays() throws {
        let kinds = ["storekit", "transporter-xml", "play-csv", "unity-iap", "play-api"]
        for entry in try Corpus.jsonLines("catalogs/MANIFEST.jsonl") where kinds.contains(entry["kind"]?.string ?? "") {
            func row(_ product: JSON) -> [String?] {
                ["id", "type", "period", "group"].map { product[$0]?.string } + [
                    product["price"]?.string.flatMap { Decimal(plain: $0) }?.description
                ]
            }
            let read = try products(in: Corpus.bytes("catalogs/" + #require(entry["file"]?.string)))
            #expect(
                Set(read.map { row($0.json) }) == Set((entry["facts"]?.array ?? []).map(row)),
                "\(entry["file"].orNull.compact)")
        }
    }
}
