import ReceiptWire
import Testing

struct OfferTests {
    private static let freeWeek: String = #"{"paymentMode":"free","subscriptionPeriod":"P1W"}"#

    private static func storeKit(intro: String = freeWeek, more: String = "") -> String {
        #"{"subscriptionGroups":[{"subscriptions":[{"productID":"pro","recurringSubscriptionPeriod":"P1M",\#(more)"introductoryOffer":\#(intro)}]}]}"#
    }

    private static func snapshot(_ offers: String?, pulled: String = "2026-11-21") -> String {
        let key = offers.map { #","offers":{"introductory":[\#($0)]}"# } ?? ""
        return
            #"{"catalog_version":1,"store":"apple","app":"a","pulled":"\#(pulled)","products":[{"id":"pro"\#(key)}]}"#
    }

    /// Each finding as its severity and message.
    private func check(_ stores: String..., server: String = "pro", previous: String? = nil) throws -> [String] {
        let workspace = try Workspace(["server": server, "previous": previous ?? ""])
        for (number, text) in stores.enumerated() { try workspace.write("store/\(number)", text) }
        let flag = previous == nil ? "" : "--previous previous"
        let run = try workspace.run(
            "receiptwatch catalog check --store store --server server \(flag) --now 2026-11-21 --format json")
        let unchecked = try run.json["not_checked"]?.array?.compactMap(\.string).filter { $0.contains("trial") }
        return try run.findings.map { [$0["severity"], $0["message"]].compactMap(\.?.string).joined(separator: ": ") }
            + (unchecked ?? [])
    }

    @Test(arguments: [
        ("null", "none"), (#"{"paymentMode":"free","subscriptionPeriod":"P1Y"}"#, "P1Y free"),
        (
            #"{"paymentMode":"payAsYouGo","subscriptionPeriod":"P1M","numberOfPeriods":3,"displayPrice":"0.99"}"#,
            "3 × P1M at 0.99 USD"
        ),
    ])
    func aChangedTrialIsAWarning(intro: String, terms: String) throws {
        #expect(
            try check(Self.storeKit(intro: intro), previous: Self.storeKit()) == [
                "warning: Since the previous snapshot, the introductory offer of pro went from P1W free to \(terms)."
            ])
    }

    @Test func aNewWinBackOfferIsInformationAndALostOneAWarning() throws {
        let offered = Self.storeKit(
            more: #""winbackOffers":[{"offerID":"back","paymentMode":"free","subscriptionPeriod":"P1M"}],"#)
        #expect(
            try check(offered, previous: Self.storeKit()) == [
                "info: Since the previous snapshot, the win-back offer back of pro went from none to P1M free."
            ])
        #expect(try check(Self.storeKit(), previous: offered).first?.hasPrefix("warning") == true)
    }

    @Test(arguments: [
        (#""absoluteDiscount":{"units":"9"}"#, #""free":{}"#), (#""price":{"units":"1"}"#, #""free":{}"#),
        (#""absoluteDiscount":{"units":"1"}"#, #""relativeDiscount":0.5"#),
    ])
    func aChangeToAPlayOfferInAnyRegionIsSeen(inUS: String, inDE: String) throws {
        func files(_ inUS: String, _ inDE: String) -> [String: String] {
            let regions = #"[{"regionCode":"US",\#(inUS)},{"regionCode":"DE",\#(inDE)}]"#
            return [
                "plans": #"{"subscriptions":[{"productId":"pro","basePlans":[{"basePlanId":"m"}]}]}"#,
                "offers":
                    #"{"subscriptionOffers":[{"productId":"pro","basePlanId":"m","state":"ACTIVE","phases":[{"duration":"P1M","regionalConfigs":\#(regions)}]}]}"#,
            ]
        }
        let workspace = try Workspace(["server": "pro"])
        for (name, text) in files(#""absoluteDiscount":{"units":"1"}"#, #""free":{}"#) {
            try workspace.write("old/" + name, text)
        }
        for (name, text) in files(inUS, inDE) { try workspace.write("new/" + name, text) }
        #expect(try workspace.run("receiptwatch catalog check --store old --server server --previous old").status == 0)
        let run = try workspace.run(
            "receiptwatch catalog check --store new --server server --previous old --format json")
        #expect(try run.findings.map { $0["kind"]?.string } == ["product-changed"])
    }

    @Test func aSnapshotWithoutOffersSaysNothingOfThem() throws {
        #expect(try check(Self.storeKit(), previous: Self.snapshot(nil)) == [])
        #expect(
            try check(Self.snapshot(nil), server: "id,trial\npro,none") == [
                "free trial: the store's file does not tell (pro)"
            ])
    }

    @Test func aTrialEndsOnItsLastDayOrInATerritory() throws {
        func offer(_ more: String) -> String { #"{"phases":[{"period":"P1W","free":true}],\#(more)}"# }
        let ending = offer(#""last_day":"2026-11-20""#)
        #expect(
            try check(Self.snapshot(ending), previous: Self.snapshot(ending, pulled: "2026-11-20")).first?.hasSuffix(
                "from P1W free to none.") == true)
        #expect(
            try check(
                Self.snapshot(offer(#""territories":["DEU"]"#)),
                previous: Self.snapshot(offer(#""territories":["DEU","USA"]"#))
            ).first?.hasSuffix("is no longer P1W free in USA.") == true)
    }

    @Test(arguments: [
        ("7", nil), ("P7D", nil), ("1 week", nil), ("yes", nil), ("", nil), ("none", "none"), ("0", "none"),
        ("2 weeks", "P2W"),
    ])
    func theServersTrialIsCompared(trial: String, differing: String?) throws {
        let message = differing.map {
            "warning: The free trial of pro is P1W in the App Store, but \($0) on the server."
        }
        #expect(try check(Self.storeKit(), server: "id,trial\npro,\(trial)") == [message].compactMap(\.self))
    }

    @Test(arguments: [
        [
            #"<package><software><software_metadata><in_app_purchases><family><in_app_purchase><product_id>pro</product_id><type>auto-renewable</type><free_trial_duration>1 Month</free_trial_duration></in_app_purchase></family></in_app_purchases></software_metadata></software></package>"#
        ],
        [#"{"sku":"pro","purchaseType":"subscription","trialPeriod":"P1M"}"#],
        [
            #"{"data":[{"type":"subscriptions","id":"7","attributes":{"productId":"pro"}}]}"#,
            #"{"links":{"self":"/v1/subscriptions/7/introductoryOffers"},"data":[{"type":"subscriptionIntroductoryOffers","id":"1","attributes":{"offerMode":"FREE_TRIAL","duration":"ONE_MONTH"}}]}"#,
        ],
        [
            #"{"productId":"pro","basePlans":[{"basePlanId":"m"}]}"#,
            #"{"subscriptionOffers":[{"productId":"pro","basePlanId":"m","offerId":"o","state":"ACTIVE","targeting":{"acquisitionRule":{}},"phases":[{"duration":"P1M","regionalConfigs":[{"regionCode":"US","free":{}}]}]}]}"#,
        ],
    ])
    func everySourceGivesItsTrial(files: [String]) throws {
        let server = "id,trial\npro,none"
        let findings =
            try files.count == 1 ? check(files[0], server: server) : check(files[0], files[1], server: server)
        #expect(findings.count == 1 && findings[0].hasPrefix("warning: The free trial of pro is P1M"), "\(findings)")
    }
}
