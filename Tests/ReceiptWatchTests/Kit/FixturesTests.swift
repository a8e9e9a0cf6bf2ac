import ReceiptWire
import Testing

struct FixturesTests {
    private static let mint: String = "receiptwatch mint --root root"
    private static let check: String = "receiptwatch fixtures fakes --format json"

    private let workspace: Workspace

    init() throws { workspace = try .withRoot() }

    /// Profiles 60 records as those of one day in November.
    private func produce(_ arguments: String, on day: Int = 20, into store: String = "--profile production") throws {
        let run = try workspace.run(
            "\(Self.mint) \(arguments) --count 60 --seed \(day) --now 2026-11-\(day) >day-\(day) && receiptwatch scan day-\(day) --trust root/root.pem \(store) --now 2026-11-\(day) --fail-on never"
        )
        try #require(run.status == 0, "\(run.errors)")
    }

    private func titles(_ run: Workspace.Run, ofSeverity severity: String = "warning") throws -> [String] {
        try run.findings.filter { $0["severity"]?.string == severity }.map { finding in
            ["kind", "path", "value"].compactMap { finding[$0]?.string }.joined(separator: " ")
        }
    }

    /// With iOS 11, receipts lost a field that a server relied on, and its tests on home-made receipts stayed green.
    @Test func fakesTurnRedOnTheDayThatProductionDropsAField() throws {
        try workspace.run("\(Self.mint) apple.app-receipt --count 9 >fakes")
        for day in 10...13 { try produce("apple.app-receipt", on: day, into: "--history history.db") }
        let before = try workspace.run("\(Self.check) --against history.db --now 2026-11-14")
        #expect(before.status == 0)
        #expect(try before.json["coverage"]?.double == 1)
        #expect(try before.findings == [])

        let dropped = "apple.app-receipt --unset 'in_app[].1711'"
        try produce(dropped, on: 14, into: "--history history.db")
        let after = try workspace.run("\(Self.check) --history history.db --now 2026-11-15")
        #expect(after.status == 1)
        #expect(try titles(after) == ["untested-absence in_app[].web_order_line_item_id"])
        #expect(try after.findings[0]["first_seen"]?.string == "2026-11-14")

        try produce(dropped, on: 22, into: "--history history.db")
        let later = try workspace.run("\(Self.check) --history history.db --now 2026-11-23")
        #expect(try titles(later) == ["outdated-fixture in_app[].web_order_line_item_id"])
        #expect(try later.findings[0]["message"]?.string?.contains("last sent on 2026-11-13") == true)
        #expect(try workspace.run("\(Self.check) --history history.db --now 2026-12-23").status == 2)
    }

    @Test func rootAppEnvironmentAndProductsAreMeantToDiffer() throws {
        try produce("apple.transaction --app org.real.app")
        let run = try workspace.run(
            """
            receiptwatch mint root --output other >&2
            receiptwatch mint apple.transaction --root other --count 9 --environment sandbox --set productId=fake >fakes
            \(Self.check) --against production --app org.real.app --fail-on info
            """)
        #expect(run.status == 0)
        #expect(try run.json["coverage"]?.double == 1)
    }

    @Test func aConsumableDoesNotVouchForASubscriptionWithoutExpiry() throws {
        try produce("apple.transaction --unset expiresDate", on: 19, into: "--history history.db")
        try produce("apple.transaction", into: "--history history.db")
        let run = try workspace.run(
            "\(Self.mint) apple.transaction --count 9 >fakes; \(Self.check) --against history.db --now 2026-11-20")
        #expect(try titles(run) == ["untested-absence expiresDate type=Auto-Renewable Subscription"])
    }

    @Test func followingTheSuggestionsReachesFullCoverage() throws {
        let oddities = [
            "apple.transaction --set offerType=9", "apple.transaction --set 'price=\"1\"' --set tier=2",
            "apple.transaction --set transactionId=12345678901234567", "apple.verify-response", "apple.app-receipt",
            "apple.notification-v2 --set notificationType=REFUND", "google.subscription-v2",
        ]
        let minting = oddities.map { "\(Self.mint) \($0) --count 9" }.joined(separator: "; ")
        try workspace.run(
            "(\(minting)) | receiptwatch scan - --trust root/root.pem --profile production; \(Self.mint) apple.transaction >fakes"
        )
        var coverages: [Double] = []
        while coverages.count < 10, coverages.last != 1 {
            let report = try workspace.run("\(Self.check) --against production").json
            coverages.append(try #require(report["coverage"]?.double))
            for id in report["fixtures_to_add"]?.array?.compactMap({ $0["finding"]?.string }) ?? [] {
                #expect(try workspace.run("\(Self.mint) --finding \(id) production >>fakes").errors == "")
            }
        }
        #expect(coverages[0] < 0.3, "\(coverages)")
        #expect(coverages == coverages.sorted(), "\(coverages)")
        #expect(coverages.last == 1, "\(coverages)")
    }

    @Test func theLeastCoverageAloneDecidesAndAnAcceptedGapDoesNotCount() throws {
        try produce("apple.transaction")
        let open = try workspace.run(
            "\(Self.mint) apple.transaction --count 9 --product pro.monthly >fakes; \(Self.check) --against production")
        #expect(try titles(open) == ["untested-value type Consumable"])
        #expect(try open.findings[0]["count"]?.integer == 20)
        #expect(try open.json["coverage"]?.double == 0.666666)
        #expect(try open.json["fixtures_to_add"]?.array?.count == 1)
        let statuses = try ["66", "0.66", "67%"].map {
            try workspace.run("\(Self.check) --against production --min-coverage \($0)").status
        }
        #expect(statuses == [0, 0, 1])
        try workspace.run(
            "receiptwatch accept \(open.findings[0]["id"]?.string ?? "") production --reason 'No coins here'")
        #expect(try workspace.run("\(Self.check) --against production --min-coverage 100").status == 0)
        #expect(
            try workspace.run("receiptwatch drift production --format json").json["stale_acceptances"] == .array([]))
    }

    @Test func aFixtureOfSomethingRareIsNoAlarm() throws {
        try produce("apple.transaction")
        let run = try workspace.run(
            "(\(Self.mint) apple.transaction --count 9; \(Self.mint) apple.transaction --set revocationDate) >fakes; \(Self.check) --against production"
        )
        #expect(run.status == 0)
        #expect(try titles(run, ofSeverity: "info") == ["outdated-fixture revocationDate"])
    }

    @Test func aFakeThatNoStoreCouldHaveSentIsAWarning() throws {
        try produce("apple.transaction")
        let odd = ["", "--set 'price=\"5\"'", "--unset productId", "--set bogus=1"].map {
            "\(Self.mint) apple.transaction --count 9 \($0)"
        }
        let run = try workspace.run("(\(odd.joined(separator: "; "))) >fakes; \(Self.check) --against production")
        #expect(
            try titles(run).sorted() == [
                "outdated-fixture bogus", "outdated-fixture price text", "outdated-fixture productId absent",
            ])
    }

    @Test(arguments: [
        "unsigned signed", "unsigned junk", "unsigned --only-family apple.transaction",
        "unsigned --max-age 7 --now 2027-01-01",
    ])
    func productionThatIsMostlyLeftOutIsNeverGreen(arguments: String) throws {
        let paths = arguments.replacing(" signed", with: " --against signed").replacing(
            " junk", with: " --against junk")
        try workspace.run(
            "\(Self.mint) google.notification --now 2026-11-20 --count 3 | tee unsigned >fakes; \(Self.mint) apple.transaction --count 9 >signed; cut -c1-900 signed >junk"
        )
        #expect(try workspace.run("\(Self.check) --against unsigned").status == 0)
        #expect(try workspace.run("\(Self.check) --against \(paths) --min-coverage 50").status == 2)
    }

    @Test func aRecordFromTheFutureHidesNoDeadExport() throws {
        let run = try workspace.run(
            """
            for day in 2026-09-01 2030-01-01; do receiptwatch mint apple.transaction --decoded --now $day; done >rows
            receiptwatch scan rows --history old.db >&2
            receiptwatch fixtures rows --against old.db --max-age 2 --now 2026-11-21
            """)
        #expect(run.status == 2)
        #expect(run.output.contains("the newest record is of 2026-09-01"))
    }

    @Test(arguments: ["fakes --against empty", "empty --against production", "fakes --against fakes"])
    func nothingToCompareIsNeverGreen(arguments: String) throws {
        try produce("apple.transaction")
        #expect(
            try workspace.run(": >empty; \(Self.mint) apple.transaction >fakes; receiptwatch fixtures \(arguments)")
                .status == 2)
    }
}
