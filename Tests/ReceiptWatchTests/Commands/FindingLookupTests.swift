import ReceiptWire
import Testing

struct FindingLookupTests {
    private func expectAcceptFinds(
        _ kind: String, reportedBy command: String, flags: String, in workspace: Workspace
    ) throws {
        let findings = try workspace.run("receiptwatch \(command) --format json").findings
        let id = try #require(findings.first { $0["kind"]?.string == kind }?["id"]?.string, "\(findings)")
        let run = try workspace.run("receiptwatch accept \(id) \(flags) --reason known")
        #expect(run.errors == "")
        #expect(run.output.contains("(" + kind))
    }

    private let week: [JSON] = DatedRecords.transactions(daysAgo: 1...7, perDay: 10)

    @Test(arguments: ["at-least: 100", "max-age: 0"]) func acceptFindsAnUnmetExpectation(rule: String) throws {
        let configuration = DatedRecords.configuration + "expect: [{family: apple.transaction, \(rule)}]\n"
        let workspace = try Workspace(dump: week.map(\.compact), with: ["receiptwatch.yml": configuration])
        try expectAcceptFinds("expectation-unmet", reportedBy: "drift dump", flags: "dump", in: workspace)
    }

    @Test func acceptFindsAChangeSinceABaseline() throws {
        let workspace = try Workspace(
            dump: week.map { $0.removing("storefront").compact }, with: ["old": week.map(\.compact).asLines])
        let flags = "dump --baseline old"
        try expectAcceptFinds("field-vanished", reportedBy: "drift " + flags, flags: flags, in: workspace)
    }

    @Test func onlyListsTheRowsThatBoughtAnUnknownProduct() throws {
        let records = week.enumerated().map { [3, 40].contains($0) ? $1.setting("productId", to: "pro.secret") : $1 }
        let workspace = try Workspace(
            dump: records.map(\.compact),
            with: [
                "products.csv": "id\npro.monthly\n",
                "receiptwatch.yml": DatedRecords.configuration
                    + "server: products.csv\nstore: \(Workspace.project.path)/samples/catalog/Notes.storekit\n",
            ])
        let findings = try workspace.run("receiptwatch drift dump --format json").findings
        let id = try #require(findings.first { $0["kind"] == "bought-but-unknown".json }?["id"]?.string)
        let rows = try workspace.run("receiptwatch scan dump --only \(id) --records rows >/dev/null; cat rows")
            .jsonLines
        #expect(rows.map { $0["line"]?.integer } == [4, 41])
    }

    @Test func acceptFindsLowCoverage() throws {
        let workspace = try Workspace(dump: week.map(\.compact), with: ["tests": week[0].removing("price").compact])
        try expectAcceptFinds(
            "low-coverage", reportedBy: "fixtures tests --against dump --min-coverage 95",
            flags: "dump --fixtures tests --min-coverage 95", in: workspace)
    }

    @Test(arguments: ["text", "markdown"]) func aShareIsOfTheRecordsSinceItBegan(format: String) throws {
        let records = week.enumerated().map { $0 < 10 ? $1.setting("tier", to: "gold") : $1 }
        let run = try Workspace(dump: records.map(\.compact)).run("receiptwatch drift dump --format \(format)")
        #expect(run.output.contains("100% since it began"))
    }
}
