import Foundation
import ReceiptChecks
import ReceiptMint
import ReceiptSchemas
import ReceiptWatchKit
import ReceiptWire
import Testing

struct BreachTests {
    private static let dayAgo: Int64 = Shared.now.adding(days: -1).milliseconds
    private static let backwards: JSON = Shared.customer.transaction.setting("expiresDate", to: dayAgo)

    private func breaches(_ record: String) -> [String] {
        Checker(schemas: Shared.schemas).check(read(record), size: 0).issues.filter(\.isCounted).map(\.issue.text)
            .filter { $0.kind == "rule-broken" }.compactMap(\.value)
    }

    private func notification(holding transaction: JSON) throws -> String {
        let payload = Shared.customer.notification().setting("data.signedTransactionInfo", to: transaction)
        return try Shared.mint.seal(payload, as: FamilyName.notificationV2).compact
    }

    @Test func aBreachIsOneFindingThatNamesFieldsAndNoValues() throws {
        let workspace = try Workspace(dump: [
            DatedRecords.signed(Self.backwards), notification(holding: Self.backwards),
        ])
        let run = try workspace.run("receiptwatch scan dump --format json")
        let finding = try #require(try run.findings.first)
        #expect(run.status == 1)
        #expect(try run.findings.count == 1)
        #expect(try run.json["records"]?["conforms"] == 2.json)
        #expect(finding["value"] == "expiry-before-purchase".json)
        #expect(finding["count"] == 2.json)
        #expect(finding["message"]?.string?.hasSuffix("See expiresDate and purchaseDate.") == true)
        #expect(!run.output.contains(String(Self.dayAgo)))
    }

    @Test func aFieldThatDeviatesBreaksNoRule() {
        #expect(breaches(Shared.customer.transaction.setting("expiresDate", to: JSON.null).compact) == [])
        #expect(
            breaches(Shared.customer.transaction.removing("expiresDate").compact) == ["subscription-without-expiry"])
    }

    @Test func aDeviationInOnePurchaseExcusesNoOther() throws {
        let response = Customer(seed: 1, at: Shared.now, periods: 2).account.verifyResponse.changing(
            "latest_receipt_info"
        ) { list in
            list?.array.map { [$0[0].setting("quantity", to: JSON.null), $0[1].setting("quantity", to: "0")].json }
        }
        #expect(breaches(response.compact) == ["quantity-below-one"])
    }

    @Test func aRefundWithoutATransactionRevokesNothing() {
        let refund = Shared.customer.refunded.notification().removing("data.signedTransactionInfo")
        #expect(breaches(refund.compact) == ["refund-that-revokes-nothing"])
    }

    @Test func everyRoleHasASlot() {
        #expect(RoleSet(Role.allCases.map(RoleSet.init)).rawValue.nonzeroBitCount == Role.allCases.count)
        #expect(Role.allCases.last == Role.last)
    }

    @Test func twoFaultsAreTwoBreaches() {
        #expect(
            breaches(Self.backwards.setting("price", to: -1).compact) == ["expiry-before-purchase", "negative-price"])
    }

    @Test func aForgeryBreaksNoRule() throws {
        #expect(breaches(try DatedRecords.forged(Self.backwards)) == [])
        let sandbox = try DatedRecords.forged(Shared.customer.transaction.setting("environment", to: "Sandbox"))
        #expect(breaches(try notification(holding: sandbox.json)) == [])
    }

    @Test func aRuleHoldsOnlyFromItsDate() {
        func response(inYear year: Int) -> String {
            let start = Day(year: year, month: 6, day: 1)?.start ?? Shared.now
            return Customer(seed: 1, at: start).account.verifyResponse.removing(
                "latest_receipt_info", "pending_renewal_info"
            )
            .changing("receipt.in_app") { list in
                list?.array?.map { entry in
                    var early = entry
                    early.setDateTriple("expires_date", to: start.adding(days: -1))
                    return early
                }.json
            }.compact
        }
        #expect(breaches(response(inYear: 2014)) == [])
        #expect(breaches(response(inYear: 2015)) == ["expiry-before-purchase"])
    }

    @Test func aRuleHoldsForATeamsOwnFamily() throws {
        let schema = """
            {"x-family": "acme.charge", "x-versions": [{"date": "2026-01-01", "source": "Acme"}], "x-entity": "purchase",
             "x-recognize": [{"of": ["from", "until"]}], "type": "object", "properties": {
              "from": {"type": "string", "x-fills": "purchase_date"}, "until": {"type": "string", "x-fills": "expires_date"}}}
            """
        let workspace = try Workspace([
            "own/acme.json": schema, "dump": #"{"from": "2026-11-02", "until": "2026-11-01"}"#,
        ])
        let findings = try workspace.run("receiptwatch scan dump --schemas own --format json").findings
        #expect(findings.map { $0["value"] } == ["expiry-before-purchase".json])
        #expect(findings.first?["message"]?.string?.hasSuffix("See until and from.") == true)
    }

    @Test func aRuleCanBeSwitchedOffEvenInAHistory() throws {
        let workspace = try Workspace(dump: [DatedRecords.signed(Self.backwards)])
        #expect(try workspace.morningReport().failingKinds == ["rule-broken"])
        try workspace.write("receiptwatch.yml", DatedRecords.configuration + "skip-rule: [expiry-before-purchase]\n")
        #expect(try workspace.run("receiptwatch drift h.db --format json").failingKinds == [])
        #expect(try workspace.run("receiptwatch rules list | grep ' off '").output.hasPrefix("expiry-before-purchase"))
        #expect(try workspace.run("receiptwatch scan dump --skip-rule expiry").status == 2)
    }

    @Test func looseBreachesAreCountedAndNoFinding() throws {
        let late = Shared.customer.transaction.setting(
            "originalPurchaseDate", to: Shared.now.adding(days: 1).milliseconds)
        let profile = try Dump([late.compact, Shared.customer.transaction.compact].asLines.utf8).profile
        let tallies = profile.cells.values.compactMap { $0.looseRules["original-purchase-later"] }
        #expect(tallies.map(\.checked) == [2])
        #expect(tallies.map(\.broken.count) == [1])
        #expect(profile.findings(schemas: Shared.schemas).isEmpty)
    }

    @Test func theKitReportsBreaches() throws {
        let examination = try ReceiptWatch().examine(Self.backwards.compact, now: Shared.now.date)
        #expect(examination.verdict == .conforms)
        #expect(examination.breaches.map(\.rule) == ["expiry-before-purchase"])
        #expect(examination.breaches.first?.paths == ["expiresDate", "purchaseDate"])
    }

    @Test func thePacificTableAgreesWithTheZone() throws {
        let zone = try #require(TimeZone(identifier: "America/Los_Angeles"))
        for hour in stride(from: 300_000, to: 700_000, by: 97) {
            let moment = Instant(milliseconds: Int64(hour) * 3_600_000)
            #expect(PacificTime.secondsFromGMT(at: moment) == zone.secondsFromGMT(for: moment.date))
        }
    }

    /// Files that their publishers rewrote, or that a phone cannot have made, may break rules.
    @Test(.needsCorpus) func noGenuineReceiptBreaksAFirmRule() throws {
        var reader = Shared.reader
        reader.ignoresSignatures = true
        let genuine = try Corpus.jsonLines("receipts/MANIFEST.jsonl").filter {
            $0["expect"]?["signature"] == "valid".json || $0["file"]?.string?.contains("xcode") == true
        }
        let book = RuleBook(schemas: Shared.schemas)
        #expect(genuine.count > 30)
        for file in genuine.compactMap({ $0["file"]?.string }) {
            let receipt = reader.read(try Corpus.bytes("receipts/" + file), now: Shared.now).receipt
            #expect(receipt.map(book.results)?.firmBreaches.map(\.info.id) ?? [] == [], "\(file)")
        }
    }
}
