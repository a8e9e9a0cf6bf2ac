import ReceiptMint
import ReceiptWire
import Testing

struct TriageCommandTests {
    private let workspace: Workspace
    private let id: String

    init() throws {
        let odd = Shared.customer.transaction.setting("offerType", to: 9).compact
        workspace = try Workspace([
            "few": [odd, odd].asLines, "many": Array(repeating: odd, count: 20).asLines,
            "sound": Shared.customer.transaction.compact,
            "receiptwatch.yml": "now: 2026-11-21\n",
        ])
        id = try #require(workspace.run("receiptwatch scan few --format json").findings.first?["id"]?.string)
    }

    @Test func anAcceptanceHoldsUntilItExpiresOrGrowsTenfold() throws {
        try workspace.run("receiptwatch accept \(id) few --reason 'known: \"yes\"' --until 2026-12-01")
        #expect(try workspace.run("receiptwatch scan few").output.contains(#"Accepted until 2026-12-01: known: "yes""#))
        let statuses = try ["few", "few --now 2026-12-01", "few --now 2026-12-02", "many"].map {
            try workspace.run("receiptwatch scan \($0)").status
        }
        #expect(statuses == [0, 0, 1, 1])
    }

    @Test func anAcceptanceCoversOnlyWhatHadChangedWithIt() throws {
        let earlier = Customer(seed: 1, at: Shared.now.adding(days: -1)).transaction
        let one = Shared.customer.transaction.setting("aaa", to: 1)
        try workspace.write("one", [earlier.compact, one.compact].asLines)
        try workspace.write("two", [earlier.compact, one.setting("zzz", to: 1).compact].asLines)
        let leader = try #require(workspace.run("receiptwatch drift one --format json").findings.first?["id"]?.string)
        #expect(try workspace.run("receiptwatch accept \(leader) one --reason x; receiptwatch drift one").status == 0)
        #expect(
            try workspace.run("receiptwatch drift two").output.contains(
                "does not cover unknown-field apple.transaction zzz"))
    }

    @Test func theFileIsSortedAndStaleEntriesAreReported() throws {
        let run = try workspace.run(
            "for id in ffffffff \(id) 00000001; do receiptwatch accept $id --reason x; done >&2; grep -o 'id: .*' receiptwatch-accepted.yml"
        )
        #expect(run.output == ["00000001", id, "ffffffff"].map { "id: \"\($0)\"" }.asLines)
        let drift = try workspace.run("receiptwatch drift few --format json")
        #expect(drift.status == 0)
        #expect(try drift.json["stale_acceptances"] == ["00000001", "ffffffff"].json)
    }

    @Test func theOfferedExtensionsTeachWhatWasUnknown() throws {
        let attributes = Shared.customer.account.receiptAttributes.setting("in_app[].1723", to: 1)
        try workspace.write(
            "new",
            [
                try Shared.mint.appReceiptText(attributes),
                Shared.customer.account.verifyResponse.setting("receipt.in_app[].gift", to: true).compact,
            ].asLines)
        let scan = "receiptwatch scan few new --trust root.pem --format json"
        let findings = try workspace.run(scan + " --profile old").findings
        for (number, finding) in findings.enumerated() {
            try workspace.write("own/\(number).json", finding["extension"].orNull.compact)
        }
        #expect(findings.count == 3)
        #expect(try workspace.run(scan + " --schemas own").findings == [])
        #expect(try workspace.run("receiptwatch drift old --schemas own --format json").findings == [])
    }

    @Test func onlyListsTheRowsOfASchemaFindingEvenFromAPipe() throws {
        let run = try workspace.run(
            "(cat sound; echo; cat few) | receiptwatch scan - --only \(id) --records - --output /dev/null")
        #expect(try run.jsonLines.map { $0["line"]?.integer } == [2, 3])
    }

    @Test func onlyListsTheRowsOfAChangeAndNotThoseThatNeverHadTheField() throws {
        let records = (0..<120).map { number -> String in
            let customer = Customer(
                seed: 1, at: Shared.now.adding(days: number / 20 - 5), product: number % 2 == 0 ? .monthly : .coins)
            return (number >= 100 ? customer.transaction.removing("expiresDate") : customer.transaction).compact
        }
        try workspace.write("month", records.asLines)
        let vanished = try #require(
            workspace.run("receiptwatch drift month --format json").findings.first?["id"]?.string)
        let run = try workspace.run("receiptwatch scan month --only \(vanished) --records - --output /dev/null")
        #expect(try run.jsonLines.map { $0["line"]?.integer } == Array(stride(from: 101, to: 120, by: 2)))
    }

    @Test func mergeAddsProfilesAndAppsCanBeChosenAfterwards() throws {
        try workspace.run(
            "receiptwatch scan few --profile a; receiptwatch scan many --profile b; receiptwatch merge a b a --output sum"
        )
        #expect(try workspace.run("receiptwatch drift sum --format json").findings.map { $0["count"]?.integer } == [24])
        #expect(
            try workspace.run("receiptwatch drift sum --app other --format json").findings.map { $0["kind"]?.string }
                == ["foreign-app"])
        #expect(try workspace.run("receiptwatch merge a few").errors == "receiptwatch: few: this is not a profile\n")
    }
}
