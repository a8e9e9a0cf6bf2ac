import ReceiptWire
import Testing

/// XML and form bodies: how they are found, learned and judged.
struct CallbackTests {
    private static func xml(_ number: Int, items: Int = 2) -> String {
        """
        <charge id="c\(number * 7919)"><time>\(1_795_000_000 + number)</time><amount currency="GBP">4.99</amount>\
        <who>\(["SMITH", "JONES"][number % 2])</who>\(String(repeating: "<item>a</item>", count: items))</charge>
        """
    }

    private static func form(_ number: Int) -> String {
        "action=billed&trx-id=t\(number * 7919)&amount=499&currency=GBP&msisdn=\(2_348_012_345_000 + number)&sku=gold&tag[]=a+b"
    }

    private let workspace: Workspace

    init() throws {
        workspace = try Workspace.withRoot([
            "xml": (0..<40).map { Self.xml($0, items: 1 + $0 % 2) }.asLines, "form": (0..<40).map(Self.form).asLines,
        ])
        try workspace.run(
            "for f in xml form; do receiptwatch schema learn $f --family carrier.$f --output own/$f.json; done")
    }

    private func findings(in dump: String) throws -> [String] {
        try workspace.write("dump", dump)
        return try workspace.run("receiptwatch scan dump --schemas own --format json").findings.map { finding in
            [finding["kind"], finding["path"]].compactMap { $0?.string }.joined(separator: " ")
        }
    }

    @Test(
        arguments: [
            ("<item>a</item><item>a</item>", "<item>a</item>", nil),
            ("<who>", "<who x='1'>", "unknown-field charge.who._x"),
            ("</who>", "</who><who/>", "duplicate-key charge.who"),
            ("</who>", "</who><fee>1</fee>", "unknown-field charge.fee"),
            ("4.99", "499", "format-changed charge.amount.#text"),
            ("</time>", "000</time>", "format-changed charge.time"),
            (" currency=\"GBP\"", "", "missing-field charge.amount._currency"), ("</charge>", "", "unreadable"),
            ("</time>", "</tim>", "unreadable"),
        ] as [(String, String, String?)])
    func aChangeInXMLIsNamedForWhatItIs(old: String, new: String, finding: String?) throws {
        let dump = [Self.xml(1), Self.xml(2).replacing(old, with: new), Self.xml(3)].asLines
        #expect(try findings(in: dump) == [finding].compactMap(\.self))
    }

    @Test(arguments: [
        "<?xml version=\"1.0\"?>\n" + xml(1).replacing("><", with: ">\n  <") + "\n"
            + xml(2).replacing("><", with: ">\n<"),
        xml(1) + xml(2), [["body", "at"], [form(1), "1"], [form(2), "2"]].map(CSVWriter.row).joined(),
        [xml(1), form(2)].map { (["id": 1, "body": $0] as JSON).compact }.asLines,
        ["INFO body=\(xml(1).json.compact) ok", "INFO <idle> a=1", "INFO body=\(form(2)), ok"].asLines,
        [1, 2].map { "10.0.0.1 - - \"GET /hook?\(form($0)) HTTP/1.1\" 200" }.asLines,
    ])
    func bodiesAreFoundInAnyDump(dump: String) throws {
        try workspace.write("dump", dump)
        let report = try workspace.run("receiptwatch scan dump --schemas own --format json").json
        #expect(report["records"]?["conforms"]?.integer == 2)
        #expect(report["findings"] == .array([]))
    }

    private static let pretty: String = xml(1).replacing("><", with: ">\n<") + "\n"

    @Test(arguments: [
        "INFO body=\(xml(1))\nINFO body=\(xml(2).prefix(70))\nINFO body=\(xml(3))\n",
        "INFO body=\(form(1))\nINFO body=\(form(2).prefix(30))\nINFO body=\(form(3))\n",
        pretty + "<refund>\n<id>1</id>\n" + pretty, pretty + pretty.prefix(60) + "\n" + pretty,
        "<html>\n<body>502<hr>\n</body>\n</html>\n" + pretty + xml(2), xml(2) + "\n<!-- a\n" + pretty,
    ])
    func aBrokenBodyCountsAndTakesNoOtherWithIt(dump: String) throws {
        try workspace.write("dump", dump)
        let records = try workspace.run("receiptwatch scan dump --schemas own --format json").json["records"]
        #expect([records?["conforms"]?.integer, records?["total"]?.integer] == [2, 3])
    }

    @Test func aDocumentMayStartAtTheEndOfWhatWasRead() {
        #expect(["<", "<?xml version='1.0'?>\n<"].map { XMLExtent(starting: $0.utf8Bytes).end } == [.open, .open])
    }

    @Test func aLogWithTagsStaysALog() throws {
        try workspace.write(
            "dump", String(repeating: "<info> \(Shared.customer.playPurchase.compact) <b>x</b>\n", count: 3))
        #expect(try workspace.run("receiptwatch scan dump --format json").json["records"]?["conforms"]?.integer == 3)
    }

    @Test func aChildMayHaveTheNameOfItsRoot() throws {
        try workspace.write("dump", "<!DOCTYPE a [ ] >\n<a>\n<id>1</id>\n<a>OK</a>\n</a>\n")
        let records = try workspace.run("receiptwatch scan dump --format json").json["records"]
        #expect([records?["unrecognized"]?.integer, records?["total"]?.integer] == [1, 1])
    }

    @Test func aListOfListsWithoutEndIsAChangeOfType() throws {
        try workspace.write(
            "own/lists.json",
            ##"{"x-family":"a.b","x-versions":[{"date":"2026-01-01","source":"a"}],"x-recognize":[{"of":["a","b"]}],"$defs":{"l":{"type":"array","items":{"$ref":"#/$defs/l"}}},"properties":{"a":{},"b":{},"l":{"$ref":"#/$defs/l"}}}"##
        )
        #expect(try findings(in: "a=1&b=2&l=3") == ["type-changed l[]"])
    }

    @Test func placesAreNoConstantsAndYenHaveNoCents() throws {
        let rows = (0..<40).map {
            "txn_id=t\($0)&amount=500&currency=JPY&address_state=\(["CA", "NY"][$0 % 2])&billing[state]=\(["Bavaria", "Hesse"][$0 % 2])"
        }
        try workspace.write("dump", rows.asLines)
        let run = try workspace.run(
            "receiptwatch schema learn dump --family a.b --output new/a.json; receiptwatch normalize dump --schemas new"
        )
        #expect(try !workspace.bytes("new/a.json").contains("enum"))
        #expect(try run.jsonLines.first?["price_milliunits"]?.integer == 500_000)
    }

    @Test func noEntityIsReadOrExpanded() throws {
        try workspace.write("secret", "4.99")
        let declared = #"<!DOCTYPE charge [<!ENTITY e SYSTEM "secret"><!ENTITY f "4.99">]>"#
        for entity in ["&e;", "&f;"] {
            #expect(
                try findings(in: declared + Self.xml(1).replacing("4.99", with: entity)) == [
                    "format-changed charge.amount.#text"
                ])
        }
    }

    @Test(arguments: [
        "<html><body><h1>502</h1></body></html>", "<?xml version=\"1.0\"?><Error><Code>Denied</Code></Error>",
        "password=a&receipt-data=%5BFILTERED%5D",
        String(repeating: "<a>", count: 40) + String(repeating: "</a>", count: 40),
        "<a " + (0..<2000).map { "a\($0)=''" }.joined(separator: " ") + "/>",
    ])
    func whatIsNoCallbackStaysUnreadable(record: String) { #expect(read(record).verdict == .unreadable) }

    @Test func theGuessedRolesGiveTransactions() throws {
        let lines = try workspace.run("head -qn1 xml form | receiptwatch normalize - --schemas own").jsonLines
        let keys = ["transaction_id", "product_id", "price_milliunits", "currency"]
        #expect(
            lines.map { line in keys.map { line[$0]?.scalarText } } == [
                ["c0", nil, "4990", "GBP"], ["t0", "gold", "4990", "GBP"],
            ])
    }

    @Test func neitherANameNorAPhoneNumberIsLearned() throws {
        #expect(try !workspace.bytes("own/xml.json").contains("SMITH"))
        let phone = try JSON(parsing: workspace.bytes("own/form.json"))["properties"]?["msisdn"]
        #expect(phone?["x-holds"]?.string == "secret")
        #expect(phone?["x-spellings"] == ["digits"].json, "it has the digits of a time in milliseconds")
    }

    @Test(arguments: [("xml", "<charge id="), ("form", "action=billed&")])
    func aMintedRecordIsInItsFamilysSyntax(family: String, start: String) throws {
        let record = try workspace.run("receiptwatch mint carrier.\(family) --schemas own --root root").output
        #expect(record.hasPrefix(start))
        #expect(try findings(in: record) == [])
    }

    @Test(arguments: ["id,the body\n1,@\n", "INFO the body=@ ok\n"])
    func theSuggestedCommandRunsAsWritten(dump: String) throws {
        try workspace.write("a dump", dump.replacing("@", with: Self.form(1)))
        let scan = "receiptwatch scan 'a dump' --column 'the body' --format json"
        let note = try #require(workspace.run(scan).findings.only?["notes"]?.array?.first?.string)
        let run = try workspace.run(note.replacing("To learn it: ", with: "") + "; \(scan) --schemas schemas")
        #expect(try run.json["records"]?["conforms"]?.integer == 1)
    }

    @Test func keysThatAreDataBecomeAMap() throws {
        let names = ["ann", "bob", "cem", "dee", "eve", "fay", "gus", "hal", "ida", "jon", "kim", "lou"]
        let rows = (0..<48).map {
            ["a": 1, "b": 2, "scores": JSON.object([JSON.Member(names[$0 % 12], $0.json)])] as JSON
        }
        try workspace.write("maps", rows.map(\.compact).asLines)
        let scores = try workspace.run("receiptwatch schema learn maps --family a.b").json["properties"]?["scores"]
        #expect(scores == ["type": "object", "additionalProperties": ["type": "integer"] as JSON])
    }
}
