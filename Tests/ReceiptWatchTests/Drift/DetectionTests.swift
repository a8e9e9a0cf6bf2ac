import ReceiptDrift
import ReceiptFindings
import ReceiptMint
import ReceiptProfile
import ReceiptWire
import SampleTraffic
import Testing

struct DetectionTests {
    private let usual: JSON = Shared.customer.transaction
    private let priceless: JSON = Shared.customer.transaction.removing("price", "currency")

    @Test func anOutageNeverBecomesTheBaseline() throws {
        var days = Days()
        try days.add(10, (usual, 20))
        try days.add(200, (priceless, 20))
        let finding = try #require(days.loud.first)
        #expect(finding.state == .ongoing)
        #expect(finding.firstSeen == Days.first.advanced(by: 10))
        #expect(finding.count == 4000)
        #expect(finding.subject.path == "price")
        #expect(finding.related.map(\.path) == ["currency"])
        #expect(days.loud.count == 1)
    }

    @Test func aChangeGoesThroughEveryState() throws {
        var days = Days()
        try days.add(10, (usual, 100))
        let states = try [(1, 10), (5, 10), (2, 90), (3, 0), (1, 50)].map { length, missing in
            try days.add(length, [(usual.compact, 100 - missing), (priceless.compact, missing)].filter { $1 > 0 })
            return days.loud.first?.state
        }
        #expect(states == [.new, .ongoing, .escalating, .resolved, .regressed])
    }

    @Test func aSchemaFindingResolvesAndRegresses() throws {
        var days = Days()
        let odd = usual.setting("tier", to: 1)
        try days.add(2, (usual, 10), (odd, 10))
        try days.add(3, (usual, 20))
        #expect(days.loud.map(\.state) == [.resolved])
        #expect(!days.report.findings.contains(where: days.report.fails))
        try days.add(1, (odd, 1))
        #expect(days.loud.map(\.state) == [.regressed])
    }

    @Test func aValueThatRestsOnWeekendsIsNotSilent() throws {
        var days = Days()
        let renewal = Shared.customer.notification()
        let refund = Shared.customer.refunded.notification()
        for _ in 0..<4 {
            try days.add(5, (renewal, 100), (refund, 20))
            try days.add(2, (renewal, 100))
            #expect(days.loud.isEmpty)
        }
    }

    @Test func aChangeInOneReleaseIsLaidAtItsDoor() throws {
        var days = Days()
        try days.add(10, [(usual.compact, 30)], segment: "4.1")
        try days.add(2, [(usual.compact, 30)], segment: "4.1", advancing: false)
        try days.add(2, [(priceless.compact, 10)], segment: "4.2")
        #expect(days.loud.map(\.evidence.origin) == [.segment("4.2")])
    }

    @Test func aSignedChangeEverywhereIsTheStores() throws {
        var days = Days()
        try days.add(10, [(Shared.mint.jws(usual), 30)])
        try days.add(1, [(Shared.mint.jws(priceless), 30)])
        #expect(days.loud.map(\.evidence.origin) == [.store])
    }

    @Test func theSandboxGivesEarlyWarningOfAKnownChange() throws {
        var days = Days()
        try days.add(10, (usual, 20))
        try days.add(1, (usual, 20), (usual.setting("environment", to: "Sandbox").setting("offerPeriod", to: "P1M"), 1))
        let notes = try #require(days.report.findings.first { $0.subject.kind == .fieldAppeared }).notes
        #expect(
            notes == [
                "A known change: added in version 1.15 (2025-02-21, App Store Server API changelog).",
                "Seen in the sandbox, but not yet in production.",
            ])
    }

    @Test func aNewDigestWarnsAndASignerAboutToExpireDoesUntilItIsReplaced() throws {
        var days = Days()
        var mint = Shared.mint
        mint.root.receiptSigner = try mint.root.receiptSigner.sibling(
            named: "Old", validity: Days.first...Days.first.advanced(by: 35))
        try days.add(
            10,
            [
                (
                    Base64.standard.encode(
                        mint.appReceipt(Shared.customer.account.receiptAttributes, style: .init(digest: .sha1))), 30
                )
            ])
        #expect(days.loud.map(\.subject.kind) == [.signerExpiring])
        try days.add(2, [(Shared.record("apple.app-receipt"), 30)])
        #expect(days.loud.map(\.subject.title) == ["signer-changed apple.app-receipt SHA256"])
    }

    @Test func aMoveFromOneFormatToAnotherIsANote() throws {
        var days = Days()
        try days.add(15, (Shared.customer.account.verifyResponse, 90), (usual, 10))
        try days.add(3, (Shared.customer.account.verifyResponse, 30), (usual, 70))
        #expect(days.loud.isEmpty)
        #expect(
            days.report.findings.first?.message.hasPrefix(
                "Customers are moving from apple.verify-response to apple.transaction") == true)
    }

    @Test func aLegacyFormatWhoseCustomersGoNowhereIsAFault() throws {
        var days = Days()
        try days.add(15, (Shared.customer.account.verifyResponse, 90), (usual, 100))
        try days.add(3, (Shared.customer.account.verifyResponse, 30), (usual, 100))
        #expect(days.loud.map(\.subject.title) == ["volume-changed apple.verify-response"])
    }

    @Test func onePhoneInALoopIsOneWitnessHoweverLongItGoesOn() throws {
        var days = Days()
        try days.add(10, (usual, 30))
        try days.add(20, [(priceless.compact, 200)], user: 1, advancing: false)
        try days.add(20, (usual, 30))
        #expect(days.loud.isEmpty)
    }

    @Test func aValueThatOneCustomerSentIsNotMissed() throws {
        var days = Days()
        try days.add(30, [(usual.setting("transactionReason", to: "PURCHASE").compact, 20)], user: 1, advancing: false)
        try days.add(70, (usual.setting("transactionReason", to: "RENEWAL"), 10))
        #expect(days.loud.isEmpty)
    }

    @Test func aFieldThatFollowsTheRequestIsNoPartOfTheFormat() throws {
        var days = Days()
        try days.add(10, (usual.setting("deviceVerification", to: "AAAA"), 30))
        try days.add(3, (usual, 30))
        #expect(days.loud.isEmpty)
    }

    @Test func aStepInALooseRuleIsOneFinding() throws {
        var days = Days()
        try days.add(10, (usual, 30))
        try days.add(1, (usual.changing("expiresDate") { $0?.integer.map { ($0 - 1_800_000).json } }, 30))
        #expect(days.loud.map(\.subject.title) == ["rate-changed apple.transaction expiry-off-the-clock"])
    }

    @Test func aSaleOfNinetyPercentIsNoChangeOfUnit() throws {
        var days = Days()
        try days.add(10, (usual.setting("price", to: 10_000), 30))
        try days.add(3, (usual.setting("price", to: 1000), 30))
        #expect(days.loud.isEmpty)
        try days.add(1, (usual.setting("price", to: 10), 30))
        #expect(days.loud.flatMap(\.notes) == ["pro.monthly cost 10 USD, and now costs 0.01 USD."])
    }

    @Test func aLowerVolumeBecomesTheUsualOneButAStopDoesNot() throws {
        var days = Days()
        let notification = Shared.customer.notification()
        try days.add(15, (usual, 100), (notification, 100))
        try days.add(35, (usual, 40))
        let findings = days.report.findings.filter { $0.subject.path == nil && $0.subject.kind != .deliveryRepeated }
        #expect(
            findings.map(\.subject.title) == ["went-silent apple.notification-v2", "volume-changed apple.transaction"])
        #expect(findings.map(\.state) == [.ongoing, .resolved])
    }

    @Test func aMajorityOfUntrustedRecordsIsNeverRoutine() throws {
        var days = Days()
        try days.add(10, [(TestRoot(owner: "Other").jwsSigner.jws(usual), 30)])
        #expect(days.loud.map(\.subject.kind) == [.untrustedSignature])
    }

    @Test func theSandboxCannotHideTheEndOfProduction() throws {
        var days = Days()
        try days.add(10, (usual, 30))
        try days.add(3, (usual.setting("environment", to: "Sandbox"), 2))
        #expect(days.loud.map(\.subject.title) == ["went-silent production"])
    }

    @Test func tooLittleDataIsSaidAndFailsNothing() throws {
        var days = Days()
        try days.add(2, (usual, 5))
        try days.add(1, (priceless, 5))
        #expect(days.loud.isEmpty)
        #expect(days.report.unjudged == ["apple.transaction in production: only 15 records on 3 days"])
    }

    @Test(arguments: [false, true]) func neitherAnotherClockNorStaleRecordsAreCompared(isStale: Bool) throws {
        var days = Days()
        try days.add(10, (usual, 30))
        try days.add(3, (priceless, 30))
        let cells = days.profile.cells.map { key, cell in
            var key = key
            if let day = key.day, day >= Days.first.advanced(by: 10) {
                key.isStale = isStale
                key.clock = isStale ? .arrival : .signing
            }
            return (key, cell)
        }
        let profile = Profile(cells: Dictionary(uniqueKeysWithValues: cells))
        let report = profile.driftReport(schemas: Shared.schemas, today: days.today)
        #expect(report.findings.map(\.subject.title) == (isStale ? ["rate-changed stale"] : []))
    }

    @Test func aBaselineIsComparedWhateverTheDays() throws {
        var old = Days()
        var new = Days()
        try old.add(1, (usual, 40))
        try new.add(1, (priceless, 40))
        let findings = new.profile.driftReport(since: old.profile, schemas: Shared.schemas, today: new.today).findings
        #expect(findings.map(\.subject.title) == ["field-vanished apple.transaction price"])
        #expect(findings.first?.count == 40)
    }
}
