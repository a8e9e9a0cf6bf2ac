import ReceiptWire
import Testing

struct MaskingTests {
    private static let personal: [String] = [
        "jo@example.com", "jo%40example.com", "jo%2540example.com", "Ann Smith", "ann smith", "SMITH, ANN", "Ann_Smith",
        "Ann+Smith", "Ann%20Smith", "José O'Neil", "Ann Price", "Gift for Ann Smith", "山田太郎",
        "3f2504e0-4f89-11d3-9a0c-0305e82c3301", "kQ3x9ZpT2mVb7LwR", "opaqueabcdefghijklmnopab", "kqzjxwvmbtrplhgf",
        "sk_live_kqzjxwvmbtrplhgf", "password=hunter2", "jo@163.com",
    ]

    @Test(arguments: personal + ["1000000156444989", "10.0.0.12"])
    func dataIsMasked(key: String) { #expect(key.maskedIfData == "*") }

    @Test(arguments: [
        "loyaltyTier", "DID_CHANGE_RENEWAL_PREF", "1723", "is_in_intro_offer_period", "originaltransactionid",
        "Subscription Bundle", "Auto-Renewable Installment Subscription", "Win-Back Offer", "ProductionVPPSandbox",
        "Advanced Commerce", "Volume Licensed Subscription", "password",
    ])
    func namesAreNot(key: String) { #expect(key.maskedIfData == key) }

    @Test func noFieldOfAnySchemaIsMasked() {
        let names = Shared.schemas.families.flatMap(\.fields).map(\.name)
        #expect(names.filter { $0.maskedIfData != $0 } == [])
    }

    @Test func inspectShowsNothingPersonalOfUnknownFields() throws {
        let members =
            Self.personal.enumerated().flatMap { [JSON.Member($1, 1.json), JSON.Member("k\($0)", $1.json)] }
            + ["passcode", "bearer", "otp", "apiKey"].map { JSON.Member($0, "hunter2".json) }
        let record = JSON.object((Shared.customer.transaction.members ?? []) + members)
        let output = try Workspace(dump: [record.compact]).run("receiptwatch inspect dump").output
        #expect(output.contains("productId"))
        #expect((Self.personal + ["hunter2"]).filter(output.contains) == [])
    }

    private func segment(_ value: String, inColumn column: String) throws -> String? {
        let row = JSON.object([JSON.Member(column, value.json), JSON.Member("r", Shared.customer.transaction)])
        return try Dump(row.compact.utf8) { $0.segmentColumn = column }.records.first?.record.segment
    }

    @Test(arguments: [
        ("password", "hunter2"), ("shared_secret", "abc"), ("email", "jo"), ("contact", "jo@example.com"),
        ("user_id", "42"), ("user", "ann.smith3"), ("buyer", "Ann Smith"), ("c4", "+49 170 1234567"),
        ("c5", "2001:db8::1"), ("customer", "Ann Smith"),
        ("c3", "8f14e45fceea167a5a36dedd4bea2543"),
        ("request", "receipt=abc&password=hunter2"),
    ])
    func aSecretOrPersonIsNoSegment(column: String, value: String) throws {
        #expect(try segment(value, inColumn: column) == "*")
    }

    @Test(arguments: [
        ("version", "4.12.0.1234"), ("build", "20261120"), ("device", "iPhone 15 Pro Max"),
        ("country", "United States"),
        ("app_name", "Notes"), ("release", "notes@2.1.1"), ("commit", "8f14e45fceea167a5a36dedd4bea2543"),
        ("customer_tier", "gold"), ("user_agent", "Notes/4.3.1 CFNetwork/1494.0.7 Darwin/23.4.0"),
    ])
    func aVersionOrDeviceIsOne(column: String, value: String) throws {
        #expect(try segment(value, inColumn: column) == value)
    }

    @Test func anAddressIsNoRowID() throws {
        let rows = ["jo@example.com", "3f2504e0-4f89-11d3-9a0c-0305e82c3301"].map {
            (["id": $0, "r": Shared.customer.transaction] as JSON).compact
        }
        let dump = try Dump(rows.asLines.utf8) { $0.idColumn = "id" }
        #expect(dump.records.map(\.record.rowID) == ["*", "3f2504e0-4f89-11d3-9a0c-0305e82c3301"])
    }
}
