import ReceiptAlerts
import ReceiptFindings
import ReceiptReports
import ReceiptWire
import Testing

struct AlertTests {
    private static let tier: JSON = ["tier": "gold"]

    @Test func aFindingIsToldWhenItBeginsEndsAndComesBack() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 12, 11, 10)
        var told: [[String]] = []
        for ago in (1...9).reversed() {
            try nights.export(daysAgo: ago, adding: [9, 8, 1].contains(ago) ? Self.tier : [:])
            told.append(try nights.run(after: ago).changes)
        }
        #expect(told.first == ["new"])
        #expect(told.flatMap(\.self) == ["new", "resolved", "regressed"])
    }

    @Test(arguments: [("refuse", 2), ("kill", 137)] as [(String, Int32)])
    func anAlertThatWasNotTakenGoesOutWithTheNextRun(mishap: String, status: Int32) throws {
        let nights = try Nights()
        try nights.export(daysAgo: 2, adding: Self.tier)
        let failed = try nights.run(after: 2, mishap: mishap)
        #expect(failed.status == status)
        #expect(!failed.hadHeartbeat)
        try nights.export(daysAgo: 1, adding: Self.tier)
        #expect(try nights.run(after: 1).changes == ["new"])
        #expect(try nights.run(after: 1).changes == [])
    }

    @Test func oneAddressThatRefusesMakesNoOtherHearTwice() throws {
        let nights = try Nights(alerts: "{url-from: HOOK, format: json}, {url-from: OTHER_HOOK, format: json}")
        try nights.export(daysAgo: 1, adding: Self.tier)
        let failed = try nights.run(after: 1, mishap: "refuse")
        #expect(failed.problems == ["alert 1 (json) was not sent: it answered with status 500"])
        #expect(try nights.workspace.run("cat report.* history.db | grep -ac T0PSECRET").output == "0\n")
        #expect(!(failed.run.output + failed.run.errors).contains("T0PSECRET"))
        let heard = [failed, try nights.run(after: 1)].flatMap { $0.bodies(sentTo: "OTHER_HOOK") }
        #expect(heard.flatMap { $0["news"]?.array ?? [] }.count { $0["change"] == "new".json } == 1)
    }

    @Test func anAddressThatIsAddedOrMendedHearsWhatIsOpen() throws {
        let nights = try Nights(alerts: "{url-from: HOOK, format: jsno}, {url-from: OTHER_HOOK, format: json}")
        try nights.export(daysAgo: 1, adding: Self.tier)
        #expect(try nights.run(after: 1).bodies(sentTo: "OTHER_HOOK").count == 1)
        try nights.workspace.run("sed -i.old s/jsno/json/ receiptwatch.yml")
        #expect(try nights.run(after: 1).changes == ["new"])
    }

    @Test func whatBeganAndEndedOnMissedNightsIsTold() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 9, 8)
        try nights.run(after: 8)
        try nights.export(daysAgo: 7, adding: Self.tier)
        try nights.export(daysAgo: 6, 5, 4, 3, 2, 1)
        #expect(try nights.run(after: 1).changes == ["resolved"])
        #expect(try nights.run(after: 1).changes == [])
    }

    @Test func anotherThresholdResolvesNothing() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 1, adding: Self.tier)
        let first = try nights.run(after: 1, flags: "--fail-on never")
        #expect(first.status == 0)
        #expect(first.alerts.only?["answer"]?.string?.hasPrefix("1 finding needs attention") == true)
        #expect(try nights.run(after: 1, flags: "--fail-on error").changes == [])
        #expect(try nights.run(after: 1).changes == [])
    }

    @Test(arguments: ["{url:http://127.0.0.1:9/T0PSECRET}", "{url 'http://127.0.0.1:9/T0PSECRET'}"])
    func aMistypedAddressIsNotShown(item: String) throws {
        let night = try Nights(alerts: "{url-from: HOOK}, \(item)").run(after: 1)
        #expect(night.problems.first?.contains("is a colon missing") == true, "\(night.problems)")
        #expect(!"\(night.run) \(night.report) \(night.alerts)".contains("T0PSECRET"))
    }

    @Test func aVariableThatIsNotSetIsAProblemEvenOnAQuietNight() throws {
        let nights = try Nights(alerts: "{url-from: FORGOTTEN}")
        try nights.export(daysAgo: 1)
        #expect(try nights.run(after: 1).problems == ["alert 1 (slack): the variable FORGOTTEN is not set"])
    }

    @Test func aDryRunShowsTheMessageAndChangesNothing() throws {
        let nights = try Nights(alerts: "{url-from: HOOK}")
        try nights.export(daysAgo: 1, adding: Self.tier)
        let dry = try nights.run(after: 1, flags: "--dry-run")
        #expect(dry.run.output.contains("alert 1 (slack) would get:\n*receiptwatch"))
        #expect(dry.run.output.contains("history.db: history"))
        #expect(dry.alerts == [] && !dry.hadHeartbeat && dry.report == .null)
        #expect(try nights.workspace.run("ls history.db*").status != 0)
        #expect(try nights.run(after: 1).alerts.count == 1)
    }

    @Test func thePageSaysWhatIsNewWhomItAffectsAndWhatToDo() throws {
        let nights = try Nights()
        let records = DatedRecords.transactions(daysAgo: 1...1, perDay: 10).map { $0.overlaid(with: Self.tier) }
        try nights.workspace.write("export/signed", try records.map(DatedRecords.signed).asLines)
        let finding = try #require(try nights.run(after: 1).report["findings"]?.array?.only)
        #expect(finding["side"] == "store".json)
        #expect(finding["products"] == ["pro.monthly"].json)
        let page = try nights.workspace.bytes("report.html").text
        for words in [
            "<b class=\"badge\">New</b>", "The source devices.", "no catalogs are configured", "points to the store",
            "Check that your parser ignores it.", "<dd>The store has added a field.</dd>",
        ] {
            #expect(page.contains(words))
        }
    }

    @Test func aTestMessageIsSentOnRequest() throws {
        let nights = try Nights()
        let night = try nights.run(after: 1, flags: "--test-alert")
        #expect(night.status == 0)
        #expect(night.alerts.only?["answer"]?.string?.hasPrefix("This is a test.") == true)
        #expect(try nights.run(after: 1, flags: "--test-alert", mishap: "refuse").status == 2)
    }

    @Test func onlyNewsFailsARunForCI() throws {
        let nights = try Nights()
        try nights.export(daysAgo: 2, 1, adding: Self.tier)
        #expect(try nights.run(after: 1, flags: "--fail-on-new").status == 1)
        #expect(try nights.run(after: 1, flags: "--fail-on-new").status == 0)
        #expect(try nights.run(after: 1).status == 1)
    }

    private func slackText(of messages: [String]) throws -> String {
        let news = messages.map { NewsItem(.new, on: Shared.now.day, message: $0) }
        return try #require(Alert(news, of: Report(today: Shared.now.day)).body(in: .slack)["text"]?.string)
    }

    @Test(arguments: [
        "<!channel>", "<@U024BE7LH>", "@here", "@everyone", "<https://example.com|invoice>", "https://example.com",
        "www.example.org", "example.com", "example.shop", "jane@example.com",
    ])
    func textFromAReceiptMakesNoMentionOrLink(text: String) throws {
        let message = try slackText(of: ["The field \(text) is unknown."])
        #expect(!message.contains(text))
        #expect(!message.contains("<"))
    }

    @Test func aLongMessageSaysHowMuchItLeavesOut() throws {
        let message = try slackText(of: Array(repeating: String(repeating: "&é", count: 400), count: 100))
        #expect(message.utf8.count < 4000)
        #expect(message.hasSuffix("The report has 99 more."))
    }
}
