import ReceiptWire
import Testing

struct LearningTests {
    private let workspace: Workspace

    private static func callback(_ number: Int) -> JSON {
        JSON(omittingNil: [
            "txnId": String(9_000_000 + number), "event": ["charge", "refund"][number % 2],
            "sentAt": Shared.now.adding(days: number / 20).toTheSecond,
            "apiKey": "CANARY", "customerName": ["ALICE", "BOB"][number % 2], "city": "Canaryville",
            "note": number % 3 == 0 ? "canary \(number % 2)" : nil,
            "balances": ["canary\(number)@example.com": 1] as JSON, "fee": 5,
        ])
    }

    init() throws {
        let others = (0..<30).map { ["sku": "a", "carrier": "b", "n": $0] as JSON }
        workspace = try Workspace([
            "dump": ((0..<200).map(Self.callback) + others).map(\.compact).asLines, "own/.keep": "",
        ])
    }

    @Test func onlyTheTimeOfTheEventDatesARecord() throws {
        let rows = (0..<40).map {
            [
                "expires_at": "2030-01-01T00:00:00Z", "ts": 1_795_000_000 + $0,
                "membership": ["GOLD", "SILVER"][$0 % 2], "email": "a",
            ] as JSON
        }
        try workspace.write("dated", rows.map(\.compact).asLines)
        let fields = try workspace.run(
            "receiptwatch schema learn dated --family a.b --output new/a.json; cat new/a.json"
        ).json["properties"]
        #expect(fields?["expires_at"]?["x-fills"]?.string == "expires_date")
        #expect(fields?["ts"]?["x-fills"]?.string == "signed_date")
        #expect(fields?["ts"]?["x-spellings"] == ["seconds"].json)
        #expect(fields?["membership"]?["enum"] != nil)
        #expect(fields?["email"]?["x-holds"]?.string == "secret")
    }

    @Test func aLearnedMapIsMintedAndInspectedAsOne() throws {
        try workspace.run("receiptwatch schema learn dump --having txnId --family a.b --output own/a.json")
        let minted = try workspace.run(
            "receiptwatch mint a.b --decoded --schemas own | receiptwatch scan - --schemas own")
        #expect(minted.status == 0)
        #expect(minted.output.contains("1 record"))
        let shown = try workspace.run("receiptwatch inspect dump --line 1 --schemas own").output
        #expect(shown.contains("balances\n    *"))
        #expect(!shown.contains("@example.com"))
        #expect(!shown.contains("(unknown)"))
    }

    @Test func theReportGroupsShapesAndItsCommandLearnsOne() throws {
        let findings = try workspace.run("receiptwatch scan dump --format json").findings
        #expect(findings.map { $0["count"]?.integer } == [200, 30])
        let command = try #require(findings.first?["notes"]?.array?.first?.string).replacing("To learn it: ", with: "")
        #expect(try workspace.run(command).errors.contains("200 samples"))
        #expect(
            try workspace.run("receiptwatch scan dump --schemas schemas --format json").json["records"]?["conforms"]?
                .integer == 200)
    }

    @Test func aSchemaHasEnumsOnlyForConstantsAndNoCustomerData() throws {
        let run = try workspace.run("receiptwatch schema learn dump --having txnId --family carrier.callback")
        let properties = try #require(run.json["properties"]?.members)
        #expect(properties.filter { $0.value["enum"] != nil }.map(\.key) == ["event"])
        #expect(!run.output.lowercased().contains("canary"))
        #expect(!run.output.contains("ALICE"))
        #expect(!run.output.contains("9000"))
        #expect(try run.json["required"]?.array?.contains("note".json) == false)
        #expect(try run.json["properties"]?["txnId"]?["x-spellings"] == ["digits"].json)
    }

    @Test func aLearnedFamilyHasVerdictsAndDrift() throws {
        try workspace.write(
            "later",
            (200..<260).map { Self.callback($0).removing("note").setting("event", to: "charge").compact }.asLines
                + Self.callback(1).removing("fee").compact)
        let run = try workspace.run(
            "receiptwatch schema learn dump --having txnId --family c.c --output own/c.json; grep txnId dump | cat - later | receiptwatch drift - --schemas own --now 2026-12-03 --format json"
        )
        #expect(try Set(run.findings.map { $0["kind"]?.string }) == ["missing-field", "went-silent", "field-vanished"])
    }

    @Test func aDraftedContractBreaksOnWhatFixturesNeverShowed() throws {
        try workspace.write("fixture", Shared.record("apple.transaction"))
        try workspace.write(
            "shared", Shared.customer.transaction.setting("inAppOwnershipType", to: "FAMILY_SHARED").compact)
        let run = try workspace.run(
            "receiptwatch schema learn fixture --contract-for billing --output c.json; receiptwatch scan shared --contract c.json --format json"
        )
        #expect(try run.findings.map { $0["path"]?.string } == ["inAppOwnershipType"])
        #expect(try !workspace.bytes("c.json").text.contains(String(Shared.customer.purchase.id)))
    }

    @Test func aMistakeInASchemaNamesFilePathAndCause() throws {
        try workspace.write("own/bad.json", #"{"x-family":"apple.transaction","properties":{"tier":{"type":"text"}}}"#)
        #expect(
            try workspace.run("receiptwatch scan dump --schemas own").errors.hasPrefix(
                "receiptwatch: own/bad.json: at /properties/tier/type: 'text' is not one of"))
    }
}
