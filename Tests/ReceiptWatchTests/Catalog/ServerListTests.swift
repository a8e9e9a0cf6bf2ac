import ReceiptWire
import Testing

/// Lists that hold more than one app, environment or store.
struct ServerListTests {
    private static let store: String =
        #"{"version":{"major":4},"settings":{"_storefront":"CHN"},"products":[{"productID":"gems","displayPrice":"8"}]}"#

    private func run(_ server: String, store: String = store, flags: String = "") throws -> Workspace.Run {
        try Workspace(["store": store, "server": server, "play": "Product ID,Published State\ncoins,published"]).run(
            "receiptwatch catalog check --store store --server server \(flags) --format json")
    }

    private func kinds(_ run: Workspace.Run) throws -> [String] {
        try run.findings.map { finding in
            ["kind", "family", "product"].compactMap { finding[$0]?.string }.joined(separator: " ")
        }
    }

    @Test(arguments: ["both", #""ios, android""#]) func bothMeansEach(word: String) throws {
        let server = "id,type,store\ngems,one_time,\(word)\ncoins,one_time,google"
        #expect(try kinds(run(server, flags: "--store play")) == ["not-in-store google gems"])
        #expect(try run(server).status == 0)
    }

    @Test(arguments: [
        ("app,id\na,gems\nb,other\na.staging,gems\na.staging,new", "--app a", "3 products of other apps"),
        ("app,id\nNotes,gems\nOther,other", "", "1 product of other apps"),
        ("env,id\nproduction,gems\nStaging,gems\nsandbox,new", "", "2 products of a test environment"),
    ])
    func otherRowsAreLeftOutAndCounted(server: String, flags: String, remark: String) throws {
        let run = try run(server, flags: flags)
        #expect(try kinds(run) == [])
        #expect(run.output.contains(remark))
    }

    @Test func aStorefrontGivesItsCurrency() throws {
        #expect(try kinds(run("id,price,currency\ngems,1,CNY")) == ["price-differs apple gems"])
        #expect(try kinds(run("id,price,currency\ngems,8,CNY\ngems,0.99,USD")) == [])
        #expect(try kinds(run("id,price\ngems,$0.99")) == [])
    }

    @Test func anUnknownTypeIsNotChecked() throws {
        let run = try run("id,type\ngems,gadget")
        #expect(run.status == 0)
        #expect(run.output.contains("type: the meaning of 'gadget' is not known (gems)"))
    }

    @Test func unitysIDsAreShownAndNamed() throws {
        let unity =
            #"{"products":[{"id":"pack","storeIDs":[{"store":"GooglePlay","id":"g"},{"store":"AppleAppStore","id":"a"}]}]}"#
        #expect(
            try run("apple_id\na\npack", store: unity).findings.map {
                $0["message"]?.string?.split(separator: ". ").last
            } == [
                "Unity's catalog has it as the id of pack in Google Play.",
                "Unity's catalog has pack, but sells it as a in the App Store and g in Google Play.",
            ])
        let lines = try Workspace(["unity": unity]).run("receiptwatch catalog show unity").output.split(separator: "\n")
        #expect(lines.dropFirst().map { $0.split(separator: " ").prefix(2) } == [["a", "apple"], ["g", "google"]])
        #expect(lines.last?.hasSuffix("unity:1, as pack") == true)
    }
}
