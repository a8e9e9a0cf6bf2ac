import ReceiptMint
import ReceiptWire
import Testing

/// The misconfigurations that teams have reported in public, and their harmless look-alikes.
struct CheckTests {
    private static let monthly: String =
        #"{"id":"pro.monthly","type":"auto_renewable","period":"P1M","group":"21","level":1,"sale":"on_sale"}"#

    private static func snapshot(
        _ products: String..., store: String = "apple", pulled: String = "2026-11-20", more: String = ""
    ) -> String {
        #"{"catalog_version":1,"store":"\#(store)","app":"com.example.notes","pulled":"\#(pulled)",\#(more)"products":[\#(products.joined(separator: ","))]}"#
    }

    private static func monthly(with members: String) -> String {
        ((try? json(monthly).overlaid(with: json("{\(members)}"))) ?? .null).compact
    }

    private static func plan(_ name: String, _ state: String, _ terms: String = #""legacyCompatible":true"#) -> String {
        #"{"basePlanId":"\#(name)","state":"\#(state)","autoRenewingBasePlanType":{"billingPeriodDuration":"P1M",\#(terms)}}"#
    }

    private func run(store: String, server: String, bought: [JSON] = [], previous: String? = nil) throws
        -> Workspace.Run
    {
        let workspace = try Workspace(["store": store, "server": server, "seen": bought.map(\.compact).asLines])
        if let previous { try workspace.write("store.previous", previous) }
        return try workspace.run(
            "receiptwatch catalog check --store store --server server --now 2026-11-21 --format json \(bought.isEmpty ? "" : "--seen seen")"
        )
    }

    /// Each finding as "severity kind product", and any suggestion.
    private func check(store: String, server: String, bought: [JSON] = [], previous: String? = nil) throws -> [String] {
        try run(store: store, server: server, bought: bought, previous: previous).findings.map { finding in
            ["severity", "kind", "product", "suggestion"].compactMap { finding[$0]?.string }.joined(separator: " ")
        }
    }

    private let bought: JSON = Shared.customer.transaction

    @Test(arguments: [
        ("plain signed", 0, "1 record with an invalid or untrusted signature"),
        ("plain signed signed", 2, "is --trust missing?"),
        ("plain junk", 0, "1 record that cannot be read"),
        ("plain other other", 0, "2 records of no known family"),
        ("plain junk junk", 2, "most records cannot be read"),
    ])
    func purchasesThatCannotBeKnownAreNeverPassedOver(rows: String, status: Int32, remark: String) throws {
        let texts = [
            "plain": bought.compact, "signed": Shared.record("apple.transaction"), "junk": "[REDACTED]",
            "other": #"{"charge":1}"#,
        ]
        let seen = rows.split(separator: " ").compactMap { texts[String($0)] }.asLines
        let run = try Workspace(["store": Self.snapshot(Self.monthly), "server": "pro.monthly", "seen": seen])
            .run("receiptwatch catalog check --store store --server server --seen seen --now 2026-11-21 --format json")
        #expect(run.status == status)
        #expect(run.output.contains(remark))
    }

    @Test(arguments: [
        ("", 0, "none is unexpired or of the last 35 days"), ("--max-age 2", 2, "is the export running?"),
    ])
    func oldPurchasesAreNoCheck(flag: String, status: Int32, remark: String) throws {
        let store = Self.snapshot(Self.monthly, pulled: "2027-06-01")
        let run = try Workspace(["store": store, "server": "pro.monthly", "seen": bought.compact])
            .run(
                "receiptwatch catalog check --store store --server server --seen seen --now 2027-06-01 --format json "
                    + flag)
        #expect(run.status == status)
        #expect(run.output.contains(remark))
    }

    @Test func soldButNotOnTheServer() throws {
        #expect(
            try check(store: Self.snapshot(Self.monthly, #"{"id":"gems","sale":"on_sale"}"#), server: "pro.monthly")
                == ["error not-on-server gems"])
    }

    @Test func boughtButUnknownComesFirstAndCountsItsRecords() throws {
        let store = Self.snapshot(Self.monthly, #"{"id":"a"}"#, #"{"id":"gems"}"#)
        let findings = try run(store: store, server: "gems", bought: [bought, bought]).findings
        #expect(findings.map { $0["kind"]?.string } == ["bought-but-unknown", "not-on-server"])
        #expect(findings.first?["count"]?.integer == 2)
    }

    @Test(arguments: [
        ("uk.guardain.monthly", "uk.guardian.monthly"), ("com.example.notes.gems", "gems"),
        ("gems", "com.example.notes.gems"),
        ("Gem.Pack", "gem_pack"), ("gems", "gems "),
    ])
    func aNearMissIsSuggested(sold: String, known: String) throws {
        #expect(
            try check(store: Self.snapshot(#"{"id":"\#(sold)"}"#), server: #"["\#(known)"]"#)
                == ["error not-on-server \(sold) \(known)", "warning not-in-store \(known) \(sold)"])
    }

    @Test func missingMetadataNamesItsLikelyCause() throws {
        let product = Self.monthly(
            with:
                #""sale":"pending","state":"MISSING_METADATA","territories":["USA","DEU"],"prices":[{"territory":"USA","price":"1"}]"#
        )
        #expect(
            try run(store: Self.snapshot(product), server: "pro.monthly").findings.map { $0["message"]?.string } == [
                "The server offers pro.monthly, but it is not on sale: MISSING_METADATA. Probably it has no price in 1 of its territories."
            ])
    }

    @Test func theAppSellsWhereTheProductDoesNot() throws {
        let store = Self.snapshot(Self.monthly(with: #""territories":["USA"]"#), more: #""territories":["USA","DEU"],"#)
        #expect(try check(store: store, server: "pro.monthly") == ["warning territory-differs pro.monthly"])
    }

    @Test func aSubscriptionWithoutALevel() throws {
        let response =
            #"{"data":[{"type":"subscriptions","id":"1","attributes":{"productId":"pro","state":"APPROVED","groupLevel":null}}]}"#
        #expect(try check(store: response, server: "pro") == ["warning incomplete-product pro"])
    }

    @Test(arguments: [(2, 1, ["warning level-differs gold"]), (10, 20, []), (1, 1, [])])
    func levelsOnlyHaveToAgreeInOrder(monthlyTier: Int, goldTier: Int, findings: [String]) throws {
        let store = Self.snapshot(Self.monthly, Self.monthly(with: #""id":"gold","level":2"#))
        #expect(try check(store: store, server: "id,level\npro.monthly,\(monthlyTier)\ngold,\(goldTier)") == findings)
    }

    @Test func oneEntitlementInTwoGroups() throws {
        let store = Self.snapshot(Self.monthly, Self.monthly(with: #""id":"pro.plus","group":"22""#))
        #expect(
            try check(store: store, server: "id,entitlement\npro.monthly,pro\npro.plus,pro") == [
                "warning group-split pro.plus"
            ])
    }

    @Test(arguments: [
        ("P1Y", "P1M", "error"), ("P1M", "P30D", "error"), ("P1Y", "", "info"), ("P1M", "30", nil),
        ("P1M", "1 month", nil),
    ])
    func periods(sold: String, known: String, severity: String?) throws {
        let findings = try check(
            store: Self.snapshot(Self.monthly(with: #""period":"\#(sold)""#)), server: "id,period\npro.monthly,\(known)"
        )
        #expect(findings == severity.map { ["\($0) period-differs pro.monthly"] } ?? [])
    }

    @Test(arguments: [("consumable", ["error type-differs forever"]), ("one_time", [])])
    func aLifetimeUnlockSoldAsConsumable(type: String, findings: [String]) throws {
        #expect(
            try check(
                store: Self.snapshot(#"{"id":"forever","type":"\#(type)"}"#), server: "id,type\nforever,Non-Consumable")
                == findings)
    }

    @Test func removedFromSaleWhileStillRenewing() throws {
        let store = Self.snapshot(Self.monthly(with: #""sale":"removed""#))
        #expect(
            try check(store: store, server: "pro.monthly", bought: [bought]) == [
                "error removed-but-renewing pro.monthly"
            ])
        #expect(try check(store: store, server: "id,retired\npro.monthly,yes") == [])
    }

    @Test func aProductThatIsOnlyAboutToBeBought() throws {
        let renewal = try #require(Shared.customer.renewalInfo).setting("autoRenewProductId", to: "max")
        #expect(
            try check(store: Self.snapshot(Self.monthly), server: "pro.monthly", bought: [renewal]) == [
                "error bought-but-unknown max"
            ])
    }

    @Test func oldSandboxAndOtherAppsPurchasesDoNotCount() throws {
        let purchases = [
            Customer(seed: 1, at: Shared.now.adding(days: -36), product: .coins).transaction,
            Customer(seed: 1, at: Shared.now, product: .coins, isSandbox: true).transaction,
            Customer(seed: 1, at: Shared.now, product: .coins).transaction.setting("bundleId", to: "other"),
            Customer(seed: 1, at: Shared.now.adding(days: -300), product: .yearly).transaction,
        ]
        #expect(
            try check(store: Self.snapshot(Self.monthly), server: "pro.monthly", bought: purchases) == [
                "error bought-but-unknown pro.yearly"
            ])
    }

    @Test(arguments: [
        ([plan("old", "INACTIVE")], "pro", ["warning not-on-sale pro"]),
        ([plan("old", "INACTIVE"), plan("new", "ACTIVE")], "pro", []),
        ([plan("new", "ACTIVE", #""x":1"#)], "pro", ["info no-legacy-plan pro"]),
        ([plan("old", "ACTIVE"), plan("new", "ACTIVE")], "pro:old", ["error not-on-server pro"]),
    ])
    func basePlans(plans: [String], server: String, findings: [String]) throws {
        #expect(
            try check(store: #"{"productId":"pro","basePlans":[\#(plans.joined(separator: ","))]}"#, server: server)
                == findings)
    }

    @Test(arguments: [("DRAFT", "warning not-on-sale gems"), ("ACTIVE", "info no-legacy-plan gems")])
    func purchaseOptions(state: String, finding: String) throws {
        #expect(
            try check(
                store: #"{"productId":"gems","purchaseOptions":[{"state":"\#(state)","buyOption":{}}]}"#, server: "gems"
            ) == [finding])
    }

    @Test func aPriceThatChangedOrWill() throws {
        func store(_ price: String) -> String {
            Self.snapshot(Self.monthly(with: #""territory":"CHN",\#(price),"prices":[{"territory":"CHN",\#(price)}]"#))
        }
        #expect(
            try check(store: store(#""price":"8""#), server: "pro.monthly", previous: store(#""price":"1""#)) == [
                "warning product-changed pro.monthly"
            ])
        let changing = store(#""price":"1","price_change":{"other_price":"8","day":"2026-11-22"}"#)
        #expect(
            try check(store: changing, server: "id,price,territory\npro.monthly,8,CHN") == [
                "info price-scheduled pro.monthly"
            ])
    }

    @Test func aStoreKitFileCanStandOnTheServersSide() throws {
        let file = #"{"version":{"major":4},"products":[{"productID":"gems","displayPrice":"0.99"}]}"#
        let store = Self.snapshot(#"{"id":"gems","price":"9.99","currency":"USD","territory":"USA"}"#)
        #expect(try check(store: store, server: file) == ["warning price-differs gems"])
    }

    @Test func familySharing() throws {
        let store = Self.snapshot(Self.monthly(with: #""family_shareable":true"#))
        #expect(
            try check(store: store, server: "id,Family Shareable\npro.monthly,FALSE") == [
                "warning family-sharing-differs pro.monthly"
            ])
    }

    @Test func unitysIdsAreResolvedForEachStore() throws {
        let unity = #"{"products":[{"id":"pack","type":0,"storeIDs":[{"store":"GooglePlay","id":"pack_google"}]}]}"#
        #expect(
            try check(store: unity, server: "apple_product_id,google_product_id\npack_apple,pack_google")
                == ["error not-on-server pack", "warning not-in-store pack_apple"])
    }

    @Test(arguments: [(175, 0), (1, 1)]) func aTruncatedListProvesNoAbsence(total: Int, status: Int32) throws {
        let page =
            #"{"data":[{"type":"inAppPurchases","id":"1","attributes":{"productId":"a","state":"APPROVED"}}],"meta":{"paging":{"total":\#(total)}}}"#
        let run = try run(store: page, server: "id,type\na,\nzzz,consumable")
        #expect(run.status == status)
        #expect(run.output.contains("presence in the App Store") == (status == 0))
    }

    @Test func whatASourceCannotSayIsNotChecked() throws {
        let run = try run(
            store: Self.snapshot(#"{"id":"gems"}"#), server: "id,price,colour,store\ngems,1,red,\nplay.gems,,,android")
        #expect(run.status == 0, "\(run.output)")
        #expect(try run.json["not_checked"]?.array?.count == 5, "\(run.output)")
    }

    @Test func aStaleSnapshotWarnsAndAnEmptySideIsNoAnswer() throws {
        #expect(
            try check(store: Self.snapshot(Self.monthly, pulled: "2026-11-18"), server: "pro.monthly") == [
                "warning stale-catalog"
            ])
        #expect(try run(store: Self.snapshot(), server: "gems").status == 2)
        #expect(try run(store: Self.snapshot(Self.monthly), server: "id,type\n").status == 2)
    }

    @Test func duplicateAndMalformedIds() throws {
        #expect(
            try check(store: Self.snapshot(Self.monthly), server: #"["pro.monthly","pro.monthly","two words"]"#) == [
                "warning not-in-store two words", "warning duplicate-product pro.monthly",
                "warning malformed-id two words",
            ])
    }

    @Test func driftWritesOneReportForBothAndAcceptCoversIt() throws {
        let workspace = try Workspace([
            "store": Self.snapshot(Self.monthly, #"{"id":"<b>"}"#), "server": "pro.monthly",
            "seen": bought.setting("tier", to: 1).compact,
            "receiptwatch.yml": "store: store\nserver: server\nnow: 2026-11-21\n",
        ])
        let findings = try workspace.run("receiptwatch drift seen --format json").findings
        #expect(findings.map { $0["kind"]?.string } == ["not-on-server", "unknown-field"])
        let page = try workspace.run("receiptwatch drift seen --format html").output
        #expect(page.contains("<code>&#60;b&#62;</code>"))
        #expect(page.contains("<td>auto_renewable, P1M</td><td>listed</td><td class=\"number\">1</td>"))
        #expect(
            try workspace.run(
                "receiptwatch accept \(findings[0]["id"]?.string ?? "") --reason x; receiptwatch catalog check"
            ).status == 0)
    }
}
