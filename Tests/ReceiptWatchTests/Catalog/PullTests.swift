import Foundation
import ReceiptStoreClients
import ReceiptWire
import Testing

struct PullTests {
    private static let apple: String = "app-store --key key.p8 --key-id KEY --issuer TEAM"

    private let workspace: Workspace

    init() throws { workspace = try Workspace() }

    private func mock(_ mishap: String, running command: String) -> String {
        let descriptions = Corpus.folder.map { $0 + "/../formats" }.flatMap {
            FileManager.default.fileExists(atPath: $0) ? $0 : nil
        }
        return
            "API_DESCRIPTIONS='\(descriptions ?? "")' \(Workspace.python) '\(Workspace.fixtures.path)/store_mock.py' \(mishap) '\(command)'"
    }

    private func pull(_ arguments: String, mishap: String = "none") throws -> Workspace.Run {
        try workspace.run(
            mock(
                mishap,
                running:
                    "receiptwatch catalog pull \(arguments) --app com.example.notes --origin $ORIGIN --output snapshot")
        )
    }

    private func products() throws -> [JSON] {
        try workspace.run("receiptwatch catalog show snapshot --format json").json["products"]?.array ?? []
    }
    private func requests() throws -> [JSON] { try workspace.run("cat requests.log").jsonLines }

    @Test func everyPageOfBothOfApplesListsIsRead() throws {
        let run = try pull(Self.apple)
        #expect(run.status == 0)
        #expect(run.errors == "")
        #expect(try products().map { $0["id"]?.string } == (10..<15).map { "coins.\($0)" } + ["pro.monthly"])
        #expect(try products().last?["group"]?.string == "21")
        #expect(try products().last?["group_name"]?.string == "Pro")
    }

    @Test func pricesAndTerritoriesComeOnRequest() throws {
        #expect(try pull(Self.apple + " --prices --territories").errors == "")
        let coins = try #require(products().first)
        let monthly = try #require(products().last)
        #expect(coins["prices"]?.array?.map { $0["price"]?.string } == ["150", "0.99"])
        #expect(coins["territories"] == ["USA"].json)
        #expect(monthly["price"]?.string == "4.99")
        #expect(monthly["currency"]?.string == "USD")
        #expect(monthly["price_change"]?["other_price"]?.string == "5.99")
        #expect(try products()[1]["prices"] == .array([]))
    }

    @Test func googlesTokenIsExchangedAndItsPlansAreRead() throws {
        let command =
            #"RECEIPTWATCH_KEY=$(cat account.json) receiptwatch catalog pull google-play --app com.example.notes --origin $ORIGIN > snapshot"#
        #expect(try workspace.run(mock("none", running: command)).errors == "")
        #expect(try products().count == 7)
        #expect(try products().suffix(2).map { $0["sale"]?.string } == ["on_sale", "removed"])
        #expect(try products().last?["base_plan"]?.string == "weekly")
        #expect(try products().last?["price"]?.string == "4.99")
    }

    @Test(arguments: [
        ("revoked", "status 403 (FORBIDDEN_ERROR)"), ("short", "the pages hold 2 rows of 5"),
        ("loop", "the pages never end"), ("unauthorized", "status 401 (NOT_AUTHORIZED); check the key"),
        ("elsewhere", "credentials go nowhere else"), ("redirect", "status 302"), ("slow", "Timeout"),
    ])
    func aPartialPullFailsAndKeepsTheSnapshot(mishap: String, message: String) throws {
        let old = #"{"catalog_version": 1}"#
        try workspace.write("snapshot", old)
        let run = try pull(Self.apple + (mishap == "slow" ? " --timeout 1" : ""), mishap: mishap)
        #expect(run.status == 2, "\(run.errors)")
        #expect(run.errors.contains(message), "\(run.errors)")
        #expect(!run.errors.contains("eyJ"), "\(run.errors)")
        #expect(try workspace.bytes("snapshot").text == old)
        #expect(try !requests().contains { $0["path"]?.string == "ELSEWHERE" })
    }

    @Test func theNextPullKeepsThePreviousSnapshotForTheCheck() throws {
        _ = try pull(Self.apple)
        try workspace.run(
            #"sed 's/"family_shareable": false/"family_shareable": true/' snapshot > edited; mv edited snapshot"#)
        _ = try pull(Self.apple)
        let findings = try workspace.run("receiptwatch catalog check --store snapshot --server snapshot --format json")
            .findings
        #expect(
            findings.map { $0["message"]?.string } == [
                "Since the previous snapshot, the family sharing of pro.monthly went from on to off."
            ])
    }

    @Test(arguments: [
        "./nightly.sh", "sed /alerts:/,+1d receiptwatch.yml > own.yml; receiptwatch run --config own.yml",
    ])
    func theNightlyJobWritesOneReport(command: String) throws {
        let project = Workspace.project.path
        let run = try workspace.run(
            """
            cp '\(project)'/integrations/nightly/* '\(project)'/samples/catalog/products.csv .; mkdir export; cp '\(project)'/samples/changed.csv export
            printf "trust: \(project)/samples/test-root.pem\\nnow: 2026-11-22\\nkey: key.p8\\nkey-id: KEY\\nissuer: TEAM\\n" >> receiptwatch.yml
            \(mock("none", running: "echo origin: $ORIGIN >> receiptwatch.yml; \(command)"))
            """)
        let page = try workspace.bytes("report.html").text
        #expect(run.status == 1, "\(run.errors)")
        #expect(page.contains("bought-but-unknown"), "\(run.errors)")
        #expect(page.contains("type-changed"), "\(run.errors)")
    }

    /// A pull from Apple under a clock that only moves when the pull waits. The mock reads it from the file `clock`.
    private func pullWithOwnClock(mishap: String) throws -> (products: Int, waits: [Int], lines: [String]) {
        try workspace.write("clock", "0")
        try workspace.run(
            "mkfifo stop; \(mock(mishap, running: "echo $ORIGIN > draft; mv draft origin; read < stop")) & until [ -e origin ] || ! kill -0 $!; do sleep 0.1; done"
        )
        var waits: [Int] = []
        var lines: [String] = []
        var environment = PullEnvironment(
            now: { Shared.now.adding(seconds: waits.reduce(0, +)) },
            wait: { [workspace] in
                waits = waits + [$0]
                try? workspace.write("clock", String(waits.reduce(0, +)))
            })
        environment.tell = { lines.append($0) }
        let origin = try #require(Origin(workspace.bytes("origin").trimmed.text))
        let catalog = Result {
            try AppStoreClient(
                key: workspace.bytes("key.p8"), keyID: "KEY", issuer: "TEAM", origin: origin, in: environment
            ).catalog(of: "com.example.notes")
        }
        try workspace.run("echo > stop; for _ in {1..600}; do [ -s requests.log ] || sleep 0.1; done")
        return (try catalog.get().products.count, waits, lines)
    }

    @Test func aBusyStoreIsWaitedForAndTheTokenRenewed() throws {
        let pull = try pullWithOwnClock(mishap: "busy")
        #expect(pull.products == 6)
        #expect(pull.waits == [900, 2])
        #expect(
            try Set(requests().compactMap { $0["issued"]?.integer }).sorted().map {
                $0 - Int(Shared.now.milliseconds / 1000)
            } == [-60, 840])
    }

    @Test func thePullSlowsDownBeforeTheQuotaEnds() throws {
        let pull = try pullWithOwnClock(mishap: "quota-low")
        #expect(pull.products == 6)
        #expect(pull.waits.count == (try requests().count) - 1 && Set(pull.waits) == [60])
        #expect(pull.lines.first == "the key has 20 requests left in this hour, so the pull slows down")
        #expect(pull.lines.last == "pulled 6 of 6 products")
    }

    @Test func aSpentQuotaIsWaitedForAllHour() throws {
        let pull = try pullWithOwnClock(mishap: "quota-spent")
        #expect(pull.products == 6)
        #expect((3600...3900).contains(pull.waits.reduce(0, +)))
        #expect(pull.lines.contains("status 429 (RATE_LIMIT_EXCEEDED); trying again in 300 seconds"))
    }

    @Test(arguments: ["clock-behind", "token-withdrawn"], [apple, "google-play --key account.json"])
    func aRefusedOrEarlyTokenDoesNotStopThePull(mishap: String, store: String) throws {
        let run = try pull(store, mishap: mishap)
        #expect(run.status == 0, "\(run.errors)")
    }

    @Test func offersAreInTheSnapshot() throws {
        func trials() throws -> String { try workspace.run("receiptwatch catalog show snapshot").output }
        _ = try pull(Self.apple)
        let offers = try #require(products().last?["offers"])
        #expect(offers["introductory"]?.array?.map { $0["territories"] } == [["JPN"].json, ["DEU", "USA"].json])
        #expect(offers["introductory"]?.array?.first?["phases"]?.array?.first?["price"]?.string == "100")
        #expect(offers["promotional"]?.array?.only?["id"]?.string == "half")
        #expect(offers["win_back"]?.array?.only?["phases"]?.array?.first?["count"]?.integer == 2)
        #expect(try trials().contains("P1W"))

        _ = try pull("google-play --key account.json")
        let phases = try products().suffix(2).map {
            $0["offers"]?["introductory"]?.array?.first?["phases"]?.array?.count
        }
        #expect(phases == [2, nil])

        #expect(try pull(Self.apple, mishap: "offers-forbidden").status == 0)
        #expect(try products().last?["offers"] == nil)
    }

    @Test(arguments: ["http://example.invalid", "ftp://127.0.0.1", "https://user@example.invalid", "127.0.0.1"])
    func credentialsNeedHTTPSOrLoopback(address: String) { #expect(Origin(address) == nil) }
}
