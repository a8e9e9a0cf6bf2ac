import ReceiptMint
import ReceiptProfile
import ReceiptWire
import Testing

struct CustomerTests {
    private func customers(in records: [JSON], userColumn: String? = nil) throws -> Int? {
        try Dump(records.map(\.compact).asLines.utf8) { $0.userColumn = userColumn }.profile.findings(
            schemas: Shared.schemas
        ).first?.customers
    }

    @Test(arguments: [1, 40, 900, 3000, 40_000]) func theEstimateIsWithinATenth(count: Int) throws {
        let record = try #require(try Dump("junk".utf8).records.first).profiled
        var builder = ProfileBuilder()
        for number in 0..<count * 2 {
            let user = "user\(number % count)".utf8Bytes.withSpan(StableHash.of(bytes:))
            let row = ProfiledRecord.Row(locator: record.row.locator, size: 1, segment: nil, user: user, arrival: nil)
            builder.add(ProfiledRecord(record.checked, key: record.key, row: row))
        }
        let estimate = try #require(builder.finish().cells.values.first).customers.estimate
        #expect(abs(estimate - count) <= count / 10)
    }

    @Test func aCustomerIsTheUserThenTheAccountThenTheSubscription() throws {
        let records = (0..<12).map { number in
            Shared.customer.transaction.setting("tier", to: 1).setting("appTransactionId", to: String(700 + number % 3))
                .setting("originalTransactionId", to: String(100 + number % 6))
        }
        #expect(
            try customers(in: records.enumerated().map { ["user": $0 % 2, "receipt": $1] }, userColumn: "user") == 2)
        #expect(try customers(in: records) == 3)
        #expect(try customers(in: records.map { $0.removing("appTransactionId") }) == 6)
    }

    @Test func theRenewalsOfAPlayOrderAreOneCustomer() throws {
        let records = (2..<6).map {
            Customer(seed: 1, at: Shared.now, periods: $0).playSubscriptionV2.setting("tier", to: 1)
        }
        #expect(try customers(in: records) == 1)
    }

    @Test func recordsThatDoNotSayWhoseTheyAreGiveNoNumber() throws {
        #expect(try customers(in: [["status": 21002, "tier": 1]]) == nil)
    }

    @Test func askingForTheRowsOfAReplayIsAnErrorAndNoEmptyList() throws {
        let transactions =
            DatedRecords.transactions(daysAgo: 2...12, perDay: 40)
            + Array(repeating: DatedRecords.transaction(daysAgo: 1), count: 40)
        let workspace = try Workspace(
            dump: transactions.enumerated().map { (["user": $0, "receipt": $1] as JSON).compact })
        let findings = try workspace.morningReport(scanFlags: "--user-column user").findings
        let id = try #require(findings.first { $0["kind"]?.string == "replayed" }?["id"]?.string)
        let run = try workspace.run("receiptwatch scan dump --user-column user --only \(id) --records r")
        #expect(run.status == 2)
        #expect(run.errors.contains("so it has no rows"))
    }

    @Test func noUserIDIsStoredOrShown() throws {
        let rows = (0..<5).map {
            ["user": "canary\($0)", "receipt": DatedRecords.transaction(daysAgo: 1, number: $0).setting("tier", to: 1)]
                as JSON
        }
        let workspace = try Workspace(dump: rows.map(\.compact))
        let run = try workspace.run("receiptwatch scan dump --user-column user --profile p --records r; cat p r")
        #expect(run.output.contains("about 5 customers"))
        #expect(!run.output.contains("canary"))
        #expect(try workspace.run("receiptwatch scan dump --user-column user --by user").status == 2)
    }

    @Test(arguments: ["--by UID", "--by 1", "--by copy", "--id-column copy"])
    func anotherNameForTheUserColumnIsRefused(flags: String) throws {
        let rows = try (0..<5).map {
            "canary\($0),canary\($0),\(try DatedRecords.signed(DatedRecords.transaction(daysAgo: 1, number: $0)))"
        }
        let workspace = try Workspace(dump: ["uid,copy,receipt"] + rows)
        let run = try workspace.run("receiptwatch scan dump --user-column uid \(flags)")
        #expect(run.status == 2)
        #expect(run.errors.contains("name columns with the same values"))
        #expect(!(run.output + run.errors).contains("canary"))
    }
}
