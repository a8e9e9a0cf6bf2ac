import ReceiptCatalog
import ReceiptWire
import Testing

/// Product ids in source code. In the samples, `@.` stands for `com.example.app.`.
struct SourceCodeTests {
    private static let prefix: String = "com.example.app."
    private static let long: [String] = ["@.coins", "@.monthly", "@.yearly"]
    private static let short: [String] = ["coins_100", "monthly_sub", "yearly_sub"]

    private static func expanded(_ text: String) -> String { text.replacing("@.", with: prefix) }

    private static func storeKit(_ ids: [String]) -> String {
        let products = ids.map { ["productID": expanded($0)] as JSON }
        return (["version": ["major": 4] as JSON, "products": products] as JSON).compact
    }

    /// How the code differs from the store: `-id` is missing from it, `+id` is only in it, and `?id` is not judged.
    private func differences(_ name: String, _ code: String, store ids: [String] = long) throws -> [String] {
        var storeReader = StoreReader()
        _ = try storeReader.read(CatalogFile(path: "store", content: Self.storeKit(ids).utf8Bytes))
        var reader = ServerReader(mappings: [], store: storeReader.catalog)
        try reader.read(CatalogFile(path: name, content: Self.expanded(code).utf8Bytes))
        let server = reader.catalog.searchingCode(beside: storeReader.catalog)
        let sold = ids.map(Self.expanded)
        let missing = sold.filter { !server.products.map(\.id).contains($0) }.map { id in
            (server.doubts.contains { $0.contains(id) } ? "?" : "-") + id
        }
        let extra = server.products.filter { !sold.contains($0.id) && !$0.isRetired && $0.store != .google }
        return (missing + extra.map { "+" + $0.id }).map { $0.replacing(Self.prefix, with: "@.") }
    }

    /// Each has the ids `A`, `B` and `C`.
    private static let lists: [(name: String, code: String)] = [
        ("P.swift", "enum Plan: String, CaseIterable {\n case a = \"A\"\n case b = \"B\"\n case c = \"C\"\n}"),
        ("P.swift", "let ids: Set<String> = [\"A\", /* \"old_sub\", */ \"B\",\n \"C\"] // it's \"gone_sub\""),
        ("P.swift", "switch self {\ncase .a: return \"A\"\ncase .b: return \"B\"\ncase .c: return \"C\"\n}"),
        ("P.swift", "switch id {\ncase \"A\", \"B\": grant(\"pro\")\ncase \"C\": grant(\"max\")\ndefault: break\n}"),
        ("p.ts", "const r = /['\"]/;\nconst t: Record<string, number> = {\n 'A': 1,\n \"B\": 2,\n [`C`]: 3 };"),
        ("p.tsx", "const p = <p>Don't</p>;\nconst all = [{ id: 'A', name: 'a_b' }, { id: 'B' },\n { id: 'C' }];"),
        ("p.js", "if (id === 'A') a();\nelse if (id === 'B') b();\nelse if (id === 'C') c();"),
        ("p.js", "const grants = new Map([['A', 'pro_tier'], ['B', 'max_tier'], ['C', 'top_tier']]);"),
        ("p.dart", "import 'package:app/old_sub.dart';\nconst _kIds = <String>{'A', 'B', 'C'};"),
        ("P.kt", "val all = mapOf(\"A\" to \"pro_tier\", \"B\" to \"max_tier\", \"C\" to \"top_tier\")"),
        ("P.kt", "val all = listOf(\"A\", \"B\", \"C\")"),
        ("P.java", "enum Sku { X(\"A\", \"x_icon\"), Y(\"B\", \"y_icon\"), Z(\"C\", \"z_icon\"); }"),
        ("P.cs", "builder.AddProduct(\"A\", T.X);\nbuilder.AddProduct(\"B\", T.X);\nbuilder.AddProduct(@\"C\", T.X);"),
        ("P.cs", "var all = new Dictionary<string, int>\n{\n { \"A\", 1 },\n { \"B\", 2 },\n { \"C\", 3 }\n};"),
        ("p.py", "\"\"\"Once \"old_sub\".\"\"\"\nIDS = (\n 'A',  # It's first.\n 'B',\n 'C',\n)"),
        ("p.py", "op.execute(\"\"\"\n INSERT INTO plans (id) VALUES ('A'),\n ('B'), ('C')\n\"\"\")"),
        ("p.rb", "=begin\n'old_sub'\n=end\nIDS = %w[A B\n C].freeze"),
        ("p.php", "<?php # 'old_sub'\nreturn ['A' => 1, 'B' => 2, 'C' => 3];"),
        ("p.go", "var all = map[string]int{\n \"A\": 1,\n \"B\": 2,\n `C`: 3,\n}"),
        ("p.rs", "fn f<'a>(id: &'a str) -> u8 { match id { \"A\" => 1, \"B\" => 2, \"C\" => 3, _ => 0 } }"),
        ("P.m", "NSArray *ids = @[@\"A\", @\"B\", @\"C\"];"),
        (
            "s.sql",
            "-- it's 'old_sub'\nINSERT INTO p (name, sku)\nVALUES ('It''s\na', 'A'), ('b_b', 'B'),\n('c_c', 'C');"
        ),
        ("s.sql", "INSERT INTO p VALUES (1, 'A');\nINSERT INTO p VALUES (2, 'B');\nINSERT INTO p VALUES (3, 'C');"),
        (".env.production", "# X=old_sub\nexport IDS=\"A, B,C\" # all\nDB_PASSWORD=yearly_sub1"),
        ("app.properties", "shop.ids = A,\\\n  B,C"),
        ("p.toml", "[shop]\nids = [\n 'A', # \"old_sub\"\n \"B\", \"C\"]"),
        ("config.json", #"{"parameters": {"shop": {"value": "{\"skus\": [\"A\", \"B\", \"C\"]}"}}}"#),
        ("compose.yml", "services:\n  api:\n    environment:\n      - IDS=A,B,C"),
        (
            "P.plist",
            "<plist><dict><key>All</key><array><string>A</string><string>B</string><string>C</string></array></dict></plist>"
        ),
    ]

    private func filled(_ code: String, with ids: [String]) -> String {
        code.replacing(/\b[ABC]\b/) { ids[["A", "B", "C"].firstIndex(of: $0.output) ?? 0] }
    }

    @Test(arguments: [
        ("p.py", "class Plan(str, Enum):\n    A = 'weekly'\n    B = 'monthly'\n    C = 'yeraly'"),
        ("p.js", "const all = ['weekly', 'monthly', 'yeraly'];"),
    ])
    func aSlipInAOneWordIDIsFoundAmongKnownOnes(name: String, code: String) throws {
        #expect(try differences(name, code, store: ["weekly", "monthly", "yearly"]) == ["-yearly", "+yeraly"])
    }

    @Test(arguments: lists) func aListIsFoundInAnyLanguage(name: String, code: String) throws {
        for (ids, other) in [(Self.long, "@.bonus"), (Self.short, "weekly_sub")] {
            #expect(try differences(name, filled(code, with: ids), store: ids) == [])
            #expect(
                try differences(name, filled(code, with: [ids[0], other, ids[2]]), store: ids) == [
                    "-" + ids[1], "+" + other,
                ])
        }
    }

    @Test(arguments: [
        #"let log = Logger(subsystem: "com.example.app", category: "purchase_monthly")"#,
        #"let queue = DispatchQueue(label: "@.weekly")"#, #"let task = "@.refresh""#, #"let widget = "@.widget""#,
        #"let entitlementID = "@.premium""#, #"let key = "@.lifetime""#, #"let group = "group.com.example.app""#,
        #"let site = "https://example.com/app/weekly""#, #"let reminder = "@.digest.weekly""#,
        #"let title = "@.monthly.title""#, #"let mock = Product(id: "@.weekly")"#, #"let free = Plan(id: "@.free")"#,
        #"let legacyIDs = ["@.weekly"]"#, #"let androidProductID = "@.weekly""#, #"let period = "weekly""#,
        #"let stripeProducts = ["@.weekly"]"#, #"enum Keys: String { case productID = "product_id" }"#,
    ])
    func otherStringsAreNoProducts(line: String) throws {
        let constants = zip(["a", "b", "c"], Self.long).map { "let \($0) = \"\($1)\"" }
        #expect(try differences("P.swift", (constants + [line]).asLines) == [])
    }

    @Test(arguments: [
        ("P.swift", #"let productID = "@.booster""#, "+@.booster"), ("p.go", #"const x = "@.gems.500""#, "+@.gems.500"),
        (".env", "GEMS=@.gems", "+@.gems"),
    ])
    func aProductIsFoundAwayFromTheOthers(name: String, line: String, expected: String) throws {
        let known = name == ".env" ? "ALL=@.coins,@.monthly,@.yearly" : #"f("@.coins", "@.monthly", "@.yearly")"#
        #expect(try differences(name, "\(known)\n\n\n\n\(line)") == [expected])
    }

    @Test(arguments: [
        "const ids = Platform.select({ ios: ['coins_100'], android: ['coins_500'] })",
        "const productId = Platform.OS === 'ios' ? 'coins_100' : 'coins_500'",
        "if (Platform.isIOS) {\n productId = 'coins_100'\n} else {\n productId = 'coins_500'\n}",
        "const all = [{ sku: 'coins_100', platform: 'ios' }, { sku: 'coins_500', platform: 'android' }]",
        "const all = [{ sku: 'coins_100', via: 'apple' }, { sku: 'coins_500', via: 'stripe' }]",
    ])
    func anotherStoresIDIsNotExpectedInThisOne(code: String) throws {
        #expect(try differences("p.js", code, store: ["coins_100"]) == [])
    }

    @Test(arguments: [
        ("p.py", #"A = getenv("A", "coins_100"); B = getenv("DB_PASSWORD", "coins_4ever")"#),
        (
            "k.yml",
            "env:\n- {name: A, value: coins_100}\n- {name: DB_PASSWORD, value: gold_hunter}\n- {name: C, value: en_us}"
        ),
        ("s.sql", "INSERT INTO s (k, v) VALUES ('iap', 'coins_100'), ('smtp_password', 'coins_hunter');"),
        ("p.js", "const products = { a: 'coins_100', b: 'coins_100', signing: 'whsec_hunter' }"),
        ("p.js", "const counts = { coins_100: 1, created_at: 2 }"),
        ("p.js", "const all = [{ sku: 'coins_100', active: true }, { sku: 'coins_5', active: false }]"),
        ("s.sql", "INSERT INTO p (id, env) VALUES ('coins_100', 'production'), ('coins_5', 'sandbox');"),
        ("P.cs", "#if UNITY_IOS\nconst string A = \"coins_100\";\n#else\nconst string A = \"coins_5\";\n#endif"),
        ("P.cs", #"f(new IDs { { "coins_100", AppleAppStore.Name }, { "coins_5", GooglePlay.Name } });"#),
        ("P.swift", #"let a = "coins_100"; #Preview { VStack { Row(productID: "coins_5") } }"#),
    ])
    func secretsAndRowsThatAreNotOnSaleGiveNoProduct(name: String, code: String) throws {
        #expect(try differences(name, code, store: ["coins_100"]) == [])
    }

    @Test(arguments: [
        ("p.toml", "[products]\ncoins_100 = 1", ""), ("p.toml", "[products.coins_100]", ""),
        ("a.properties", "iap.products.coins_100.amount=1", ""), ("a.yml", "iap:\n  \"[coins_100]\": 1", ""),
        ("d.sql", "COPY p (id, n) FROM stdin;\ncoins_100\t1\n\\.", ""),
        ("s.sql", #"INSERT INTO "p" VALUES ("coins_100")"#, ""),
        ("s.sql", #"INSERT INTO p VALUES ('C:\', 'coins_100')"#, ""),
        ("p.js", #"s.replace(/\/*$/, ''); f('coins_100')"#, ""),
        ("p.jsx", "<a>https://a.example <B sku='coins_100'/></a>", ""),
        ("p.ts", "enum Sku { coins_100 = 1 }", ""), ("p.py", "GRANTS = dict(coins_100=1)", "?"),
        ("p.js", "analytics.track('coins_100')", "?"), ("p.js", "const mockIDs = ['coins_100']", "?"),
        ("P.swift", #"/* /* a */ "coins_100" */"#, "-"), ("p.py", "\"\"\"\ncoins_100\n\"\"\"", "-"),
        ("p.js", "f(`${baseDir}_${n}`, '100')", "-"),
    ])
    func anIDIsMissingOnlyIfNoCodeHasIt(name: String, code: String, mark: String) throws {
        #expect(try differences(name, code, store: ["coins_100"]) == (mark.isEmpty ? [] : [mark + "coins_100"]))
    }

    @Test func aMigrationThatDeletesAProductRetiresIt() throws {
        let code = "INSERT INTO p (id) VALUES ('coins_100'), ('coins_500');\nDELETE FROM p WHERE id = 'coins_500';"
        #expect(try differences("m.sql", code, store: ["coins_100"]) == [])
    }

    @Test func plainWordsAreProductsOnlyWhereTheCodeSaysSo() throws {
        let store = ["monthly", "yearly"]
        #expect(try differences("p.js", "const repeats = ['weekly', 'monthly', 'yearly']", store: store) == [])
        #expect(try differences("p.js", "const skus = ['weekly', 'monthly', 'yearly']", store: store) == ["+weekly"])
    }

    @Test func idsNeedNoQuotes() throws {
        #expect(
            try differences(
                "P.swift", "enum P: String { case coins_100, monthly_sub\n case yearly_sub }", store: Self.short) == [])
        #expect(
            try differences("p.ts", "const t = { coins_100: 1, coins_500: 5 }", store: ["coins_100"]) == ["+coins_500"])
    }

    @Test(arguments: [
        ("P.swift", #"let p = "@."; let all = ["coins", "monthly", "yearly"].map { p + $0 }"#, []),
        ("P.swift", #"let p = "@."; let all = [p + "coins", p + "monthly"]"#, ["-@.yearly"]),
        (
            "P.swift", #"let p = "@."; let all = ["\(p)coins", "\(p)monthly", "\(p)yaerly"]"#,
            ["-@.yearly", "+@.yaerly"]
        ),
        (
            "P.swift",
            "enum P: String, Codable { case coins, monthly, yearly\n var id: String { (Bundle.main.bundleIdentifier ?? \"\") + \".\" + rawValue } }",
            []
        ),
        ("p.py", #"ALL = ["@.coins"] + [f"@.{plan}" for plan in load()]"#, ["?@.monthly", "?@.yearly"]),
        ("p.go", #"var all = []string{"@.coins", fmt.Sprintf("@.%sly", unit)}"#, ["?@.monthly", "?@.yearly"]),
        ("p.php", "<?php $all = [self::PREFIX . 'coins', self::PREFIX.'monthly', $app . '.yearly'];", []),
        ("p.js", "grant('@.coins', '@.monthly'); if (productId.includes('yearly')) a()", ["?@.yearly"]),
        ("P.swift", #"f("@.coins", "@.monthly"); DispatchQueue(label: "@.\(name)")"#, ["-@.yearly"]),
    ])
    func anIDThatIsPutTogetherIsMatchedOrNotJudged(name: String, code: String, expected: [String]) throws {
        #expect(try differences(name, code) == expected)
    }

    @Test func aProjectIsReadWithoutItsTestsDependenciesAndStoreFiles() throws {
        let lacking = Self.expanded("const id = '@.yearly'")
        let workspace = try Workspace([
            "app/ios/Products.storekit": Self.storeKit(Self.long), "app/ios/store.json": Self.storeKit(Self.long),
            "app/api/_shared/plans.ts": Self.expanded("\nexport const ids = ['@.coins', '@.gems']; f('@.coins')"),
            "app/.env": Self.expanded("PLAN=@.monthly\nAPI_SECRET=@.hunter2\nIDS=@.monthly,pk_live_hunter2"),
            "app/data/users.json": #"[{"id": "1"}]"#, "app/data/broken.json": "{", "app/data/blob.json": "\0\0\0\0\0",
            "app/node_modules/a/index.js": lacking, "app/dist/main.js": lacking, "app/api/plans.test.ts": lacking,
            "app/AppTests/Plans.swift": lacking, "app/README.md": lacking, "app/.git/hooks/a.py": lacking,
        ])
        let run = try workspace.run(
            "receiptwatch catalog check --store app/ios/Products.storekit --server app --format json | tee report; mv report app/report.json"
        )
        let places = try run.findings.map { finding in
            [finding["kind"]?.string, finding["examples"]?.array?.first.flatMap(Locator.init)?.description]
        }
        #expect(
            places == [
                ["not-on-server", "app/ios/Products.storekit:1"], ["not-in-store", "app/api/_shared/plans.ts:2"],
            ])
        #expect(run.output.contains("source code, 3 files read"))
        #expect(try run.json["could_not_judge"] == ["whether the strings at app/.env:3 are product ids"].json)

        let shown = try workspace.run("receiptwatch catalog show app --store app/ios/Products.storekit").output
        #expect(shown.contains("app/.env:1"))
        #expect(!shown.contains("yearly"), "the saved report shows nothing of the server")
        #expect(!(shown + run.output).contains("hunter2"))
    }

    @Test func aListInAProjectKeepsItsFields() throws {
        let run = try Workspace([
            "store": Self.storeKit(["a", "b"]), "app/main.go": "", "app/products.csv": "id,retired\na,\nb,\nc,yes\n",
        ]).run("receiptwatch catalog check --store store --server app")
        #expect(run.status == 0, "\(run.output)")
    }

    @Test func aFileOfAProjectThatIsNotUnderstoodIsMentioned() throws {
        let run = try Workspace([
            "store": Self.storeKit(["a_1", "b_2"]), "app/main.go": "", "app/chart.yaml": "{{ if }}\n- b_2: [",
            "app/list.json": #"[{"id": "a_1", "price": "oops"}]"#,
        ]).run("receiptwatch catalog check --store store --server app --all")
        #expect(run.status == 0)
        #expect(run.output.contains("whether the server knows b_2: the code at app/chart.yaml:2"))
        #expect(run.output.contains("the fields of the list app/list.json, which has a mistake on line 1"))
    }

    @Test func aProductThatIsStillBoughtIsFoundInTheCode() throws {
        let run = try Workspace([
            "store": Self.storeKit(["gems"]), "p.py": "A = 'gems'\n\n\ndef plan(): return 'pro.monthly'",
            "seen": Shared.customer.transaction.compact,
        ]).run("receiptwatch catalog check --store store --server p.py --seen seen --now 2026-11-21 --format json")
        #expect(try run.findings.map { $0["kind"]?.string } == ["not-in-store"])
    }

    @Test func withoutAStoreIDsAreToldByTheirLooks() throws {
        let workspace = try Workspace([
            "P.swift": Self.expanded("let bundle = \"com.example.app\"\nlet all = [\"@.monthly\",\n\"@.booster\"]"),
            "Other.swift": "let a = \"hello\"", "store": Self.storeKit(Self.long),
        ])
        let products = try workspace.run("receiptwatch catalog show P.swift --format json").json["products"]?.array
        #expect(products?.map { $0["line"]?.integer } == [2, 3])
        let none = try workspace.run("receiptwatch catalog check --store store --server Other.swift")
        #expect(none.status == 2)
        #expect(none.errors.contains("Other.swift: no product id was found in it"))
    }
}
