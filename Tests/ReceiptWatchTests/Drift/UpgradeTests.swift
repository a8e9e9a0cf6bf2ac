import ReceiptProfile
import ReceiptWire
import Testing

/// What format 1 stored opens whole, and what it did not collect is unknown.
struct UpgradeTests {
    /// A day of 60 transactions in two segments, as release 0.1.0 stored it.
    private func formatOne(daysAgo: Int) -> String {
        let cells = ["4.1", "4.2"].map { segment -> JSON in
            [
                "day": Shared.now.day.advanced(by: -daysAgo), "clock": "signing", "family": "apple.transaction",
                "environment": "production",
                "signature": "unsigned", "segment": segment, "verdicts": ["deviates": 30] as JSON,
                "issues": [
                    [
                        "kind": "unknown-field", "family": "apple.transaction", "path": "tier",
                        "count": segment == "4.2" ? 30 : 1,
                    ] as JSON
                ],
            ]
        }
        return ([["profile_version": 1, "shapes": 0, "cells": 2]] + cells).map(\.compact).asLines
    }

    @Test func segmentsBecomeSlices() throws {
        var reader = ProfileReader(schemas: Shared.schemas)
        let profile = try reader.read(formatOne(daysAgo: 1).utf8Bytes)
        let finding = try #require(profile.findings(schemas: Shared.schemas).first)
        #expect(profile.cells.values.map(\.segments) == [["4.1": 30, "4.2": 30]])
        #expect(finding.evidence.segments.mapValues(\.hits) == ["4.1": 1, "4.2": 30])
        #expect(finding.customers == nil)
        #expect(try reader.read(profile.encoded(schemas: Shared.schemas)[...]) == profile)
    }

    @Test func aReaderLeavesAnOldHistoryAsItIsAndAScanUpgradesIt() throws {
        let rows = (2...20).map {
            "INSERT INTO profiles VALUES ('\(Shared.now.day.advanced(by: -$0))', 'old', 60, '1', '\(formatOne(daysAgo: $0))');"
        }
        let script = """
            CREATE TABLE profiles (day TEXT NOT NULL, part TEXT NOT NULL, records INTEGER NOT NULL, fingerprint TEXT NOT NULL,
                profile TEXT NOT NULL, PRIMARY KEY (day, part));
            PRAGMA application_id = 1382248535; PRAGMA user_version = 1;
            \(rows.asLines)
            """
        let today = DatedRecords.transactions(daysAgo: 1...1, perDay: 60).map(\.compact)
        let workspace = try Workspace(dump: today, with: ["old.sql": script])
        let before = try workspace.run(
            "sqlite3 h.db < old.sql; receiptwatch drift h.db >/dev/null; sqlite3 h.db 'PRAGMA user_version'")
        #expect(before.output == "1\n")
        let report = try workspace.morningReport()
        #expect(try report.failingKinds == ["unknown-field"])
        #expect(try json(report.output)["records"]?["total"]?.integer == 20 * 60)
        #expect(report.output.contains("they have been counted for only 1 day"))
    }
}
