import ReceiptWire
import Testing

/// Our own fakes keep the rules.
struct FakeTests {
    private func findings(ofMinting settings: [String], as family: String) throws -> [String] {
        let commands = settings.map { "receiptwatch mint \(family) --root root --count 4 --set '\($0)'" }
        let workspace = try Workspace.withRoot(["receiptwatch.yml": DatedRecords.configuration])
        let run = try workspace.run(
            "set -e; (\(commands.joined(separator: "; "))) > dump; receiptwatch scan dump --format json")
        #expect(try run.json["records"]?["conforms"] == (4 * settings.count).json)
        return try run.findings.map { $0["message"]?.string ?? "" }
    }

    @Test(arguments: [
        ("apple.notification-v2", "notificationType"), ("apple.notification-v2", "subtype"),
        ("apple.notification-v2", "data.status"),
        ("apple.notification-v2", "data.environment"), ("apple.notification-v1", "notification_type"),
        ("apple.transaction", "type"),
        ("apple.transaction", "transactionReason"), ("apple.transaction", "revocationReason"),
        ("apple.renewal-info", "expirationIntent"),
        ("apple.app-receipt", "receipt_type"), ("apple.verify-response", "pending_renewal_info[].expiration_intent"),
        ("google.subscription-v2", "subscriptionState"),
        ("google.notification", "oneTimeProductNotification.notificationType"),
    ])
    func everyTypeAndStateBringsWhatGoesWithIt(family: String, path: String) throws {
        let field = try #require(Shared.schemas[family]?.field(at: path))
        #expect(try findings(ofMinting: field.constants.map { "\(path)=\($0.text)" }, as: family) == [])
    }

    @Test func theDetailsOfAPlayStateBringThatState() throws {
        let settings = [
            "canceledStateContext.userInitiatedCancellation", "pausedStateContext.autoResumeTime=2027-01-20",
            "onHoldStateContext",
        ]
        #expect(try findings(ofMinting: settings, as: "google.subscription-v2") == [])
    }

    @Test func anErrorStatusComesWithoutAReceipt() throws {
        let run = try Workspace.withRoot().run("receiptwatch mint apple.verify-response --root root --set status=21007")
        #expect(try run.json == ["status": 21007])
    }

    @Test(arguments: 1...6) func aPurchaseStraightAfterARefundOverlapsNothing(seed: Int) throws {
        let workspace = try Workspace.withRoot(["s.yml": "steps: [buy: pro.monthly, renew, refund, buy: pro.monthly]"])
        let run = try workspace.run(
            "receiptwatch mint scenario s.yml --root root --seed \(seed) --output out >&2; receiptwatch scan out --trust root.pem --format json"
        )
        #expect(try run.failingKinds == [])
    }

    @Test func normalizeKeepsNoSharedSecret() throws {
        let row: JSON = ["body": try json(Shared.record("apple.notification-v1"))]
        let run = try Workspace(dump: [row.compact]).run("receiptwatch normalize dump --keep body --keep body.password")
        #expect(run.output.contains(#""kept":{"body":"*","body.password":"*"}"#))
    }

    @Test func everyFamilyKeepsTheRules() throws {
        let commands = Shared.schemas.families.map { "receiptwatch mint \($0.name) --root root --count 9" }
        let run = try Workspace.withRoot().run(
            "(\(commands.joined(separator: "; "))) > dump; receiptwatch scan dump --trust root.pem --format json")
        #expect(try run.failingKinds == [])
    }

    @Test func theSamplesKeepTheRules() throws {
        let samples = Workspace.project.appending(path: "samples").path
        let run = try Workspace().run(
            "cd '\(samples)'; receiptwatch scan clean.jsonl google.jsonl changed.csv --format json")
        #expect(try !run.findings.isEmpty)
        #expect(try run.findings.filter { $0["kind"] == "rule-broken".json } == [])
    }

    @Test(arguments: ["1", "2"]) func everyStepOfAScenarioKeepsTheRules(version: String) throws {
        let story = """
            notification-version: \(version)
            grace-period: 16 days
            steps: [trial: pro.monthly, renew, buy: coins.100, refund: coins.100, cancel, resume, upgrade: pro.yearly,
              downgrade: pro.monthly, downgrade: pro.yearly, downgrade: pro.monthly, renew, fail-billing, wait: 35 days, fix-billing,
              fail-billing, wait: 50 days, fix-billing, fail-billing, wait: 35 days, cancel, fix-billing, buy: pro.monthly, fail-billing,
              expire, fix-billing, buy-outside: pro.monthly, restore, wait: 2 days, refund, buy: pro.monthly, wait: 3 days,
              upgrade: pro.yearly, wait: 1 day, upgrade: pro.monthly, expire]
            """
        let run = try Workspace.withRoot(["story.yml": story]).run(
            "receiptwatch mint scenario story.yml --root root --output out >&2 && receiptwatch scan out --trust root.pem --format json"
        )
        #expect(try run.findings.map { $0["message"] } == [])
        #expect(try run.json["records"]?["conforms"]?.integer ?? 0 > 30)
    }

    @Test func notificationsOfOneMomentAreInOrderAndRenewalsKeepTheToken() throws {
        let story =
            "steps: [{buy: pro.monthly, app-account-token: 7E3FB20B-4CDB-47CC-936D-99D65F608138}, cancel, resume, renew]"
        let lines = try Workspace(["story.yml": story]).run("receiptwatch mint scenario story.yml --decoded").jsonLines
        let notifications = lines.filter { $0["notificationType"] != nil }
        let times = notifications.compactMap { $0["signedDate"]?.integer }
        #expect(times.count == 4)
        #expect(times == Set(times).sorted())
        let tokens = notifications.map { $0["data"]?["signedTransactionInfo"]?["appAccountToken"]?.string }
        #expect(Set(tokens) == ["7e3fb20b-4cdb-47cc-936d-99d65f608138"])
    }
}
