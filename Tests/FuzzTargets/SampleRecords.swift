import ReceiptMint
import ReceiptSchemas
import ReceiptWire

/// One sound record of each of Apple's and Google's families, all about the same purchase.
package struct SampleRecords: Sendable {
    /// 2026-11-20, at noon.
    package static let now: Instant = Day(number: 20_777).start.adding(seconds: 43_200)
    package static let secret: String = "0f1e2d3c4b5a69788796a5b4c3d2e1f0"

    package let customer: Customer
    package let mint: Mint
    /// By family.
    package let records: [String: String]

    package init(schemas: SchemaSet) throws {
        let mint = try Mint(root: TestRoot(), schemas: schemas)
        var customer = Customer(seed: 1, at: Self.now, periods: 2)
        customer.account.sharedSecret = Self.secret
        let families = schemas.families.filter { ["apple", "google"].contains($0.store) }
        records = Dictionary(
            uniqueKeysWithValues: try families.map { ($0.name, try mint.record(customer.draft(of: $0, in: schemas))) })
        self.mint = mint
        self.customer = customer
    }

    /// Sound inputs for a fuzzer to start from.
    package func seeds(for target: FuzzTarget) throws -> [[UInt8]] {
        let texts = records.sorted { $0.key < $1.key }.map(\.value)
        let binaries = try [false, true].map {
            try mint.appReceipt(customer.account.receiptAttributes, style: .init(usesBER: $0, signsAttributes: $0))
        }
        let plist = try mint.root.ios6Signer.transactionReceipt(customer.transactionReceipt)
        let short = customer.transaction.compact
        let table = [["at", "receipt"], ["20/11/2026 8:30 PM", short], ["Fri Nov 20 2026 08:30:00 GMT+0100", ""]]
            .map(CSVWriter.row).joined()
        let seeds: [String] =
            switch target {
            case .ber: []
            case .json: [customer.account.verifyResponse.pretty, #"["\ud83d\ude00\n",-1.5e+3,true,null,NaN,{}]"#]
            case .plist: [plist, #"{a = (b, "c\n", {d = e;},);}"#]
            case .csv: [table, "a,\"b\n\"\"c\\\"\",\\N\n"]
            case .unwrapper:
                texts + [
                    plist, "Optional(\"\(texts[0])\")", "password=x&receipt-data=\(texts[0])",
                    "\\x" + Hex.encode(binaries[0]), "{\"receipt-data\":\"\(texts[0])\"}",
                    Base64.url.encode(binaries[1]),
                ]
            case .copy:
                [
                    customer.transaction.overlaid(with: [
                        "rawType": "Consumable", "offerType": "OFFER_CODE", "revocationDate": 0,
                        "isUpgraded": JSON.null,
                        "unknownFields": ["a": 1] as JSON, "_id": ["$oid": "1"] as JSON,
                        "price": ["$numberDouble": "1E3"] as JSON,
                    ]).compact,
                    #"{"NotificationType":"TEST","notification_uuid":"","Data":{"BundleId":"a","info":\#(short)}}"#,
                    #"{"startTimeMillis":{"N":"1"},"expiryTimeMillis":{"S":"2"},"priceChange":{"M":{"a":{"L":[{"NULL":true}]}}}}"#,
                    customer.playSubscription.overlaid(with: ["purchaseType": 0, "orderId": "", "ETag": ""]).compact,
                ]
            case .log:
                [
                    (["log": "a \(short)", "stream": "stdout", "time": Self.now] as JSON).compact,
                    (["events": [["message": "b \(short)", "timestamp": 1] as JSON]] as JSON).pretty,
                    #"a {'b': ['c\'\x41', True, None], :d=>nil, "e" => -1.5e3} f"#,
                    #"{"results":[[{"field":"@timestamp","value":"1"},{"field":"@message","value":"a {"}]]}"#,
                    "a | b: \(customer.transaction.pretty.replacing("\n", with: "\na | "))",
                    "1 stdout P \(short.prefix(99))\n1 stdout F \(short.dropFirst(99)) msg=\(short.json.compact)\n",
                    [["Date", "Content"], ["2026-11-20", "a \(short)"]].map(CSVWriter.row).joined(),
                ]
            case .sql:
                [
                    "CREATE TABLE `t` (`at` int, `b` text, KEY (`at`));\nINSERT INTO `t` VALUES (1,'\(short)'),(NULL,0x30),(-2.5,'\\n''');\n",
                    "s.\"t\" (at, [b]) VALUES ('2026-11-20', '\(short)'::jsonb),\n(X'00', f(1, 2)) ON CONFLICT DO NOTHING;\n",
                ]
            case .ledger:
                [
                    "transaction_id;expires_at;revoked_at\n'1;25/11/2026;1970-01-01\n2.0;253402300799;t\n",
                    #"{"purchaseToken":"a","store":"web","is_sandbox":1,"expires_at":1795177800}"#,
                    "COPY t (order_id, sku) FROM stdin;\n1\t\\N\n\\.\n",
                ]
            case .xml:
                [
                    #"<?xml version="1.0"?><a x="1"><b>2</b><b y='3'/><!-- c --><d><![CDATA[<e>]]>&amp;</d></a>"#,
                    #"<!DOCTYPE a [<!ENTITY e "f">]><s:a xmlns:s="t"><b nil="true"/>\n<c>&e;</c></s:a>"#,
                ]
            case .form: ["a=1&b=x+y%21&a=2&c[]=3&d[0][e]=4&d[1][e]=5&f", "/hook?a[b]=4.99&c%5Bd%5D=1795177800"]
            case .openapi:
                [
                    """
                    components:
                      schemas:
                        A: {allOf: [{$ref: "#/components/schemas/B"}, {required: [a], properties: {a: {enum: [1, null]}}}]}
                        B:
                          properties:
                            b: {oneOf: [{$ref: "#/components/schemas/A"}, {type: [string, "null"], format: date-time}]}
                            c: {items: {$ref: "#/components/schemas/B"}, nullable: true}
                    """,
                    #"{"schemas":{"A":{"properties":{"a":{"$ref":"A"},"b":{"additionalProperties":{"type":"any"}},"c":{"type":"string"}}}}}"#,
                ]
            case .source:
                [
                    #"let p = "com.example."; /* a */ enum E: String { case monthly } // b"# + "\n"
                        + #"f(p + $0, "\(p)a")"#,
                    "const t: Map<a, b> = { coins_100: 1, ['coins_5']: `${x}.a` }; if (ios) { a ? 'b' : 'c' } else {}",
                    "INSERT INTO t (a, b) VALUES ('coins_100', 'it''s'), ('a' || b, '{a,b}'); -- c",
                    #"A="{\"a\": [\"com.example.monthly\"]}""# + "\nB=${C:-coins_100},\\\n %w[a %s]",
                ]
            case .dump:
                [
                    table, "{\"at\":1795177800,\"a\":{\"b\":[\(short)]}}\n", "[\n\(short),\n\(short.json.compact)]",
                    "[2026-11-20 08:30:00] INFO at=2026-11-20 body=\(short) ok\n",
                    "COPY t (at, receipt) FROM stdin;\n2026-11-20 08:30:00+00\t\(short)\n\\N\t\\N\n\\.\n", texts[0],
                ]
            }
        return seeds.map { Array($0.utf8) } + (target == .ber || target == .unwrapper ? binaries : [])
    }
}
