import ReceiptFindings
import ReceiptProfile
import ReceiptWire
import Testing

struct BoundTests {
    /// One record with 200 unknown keys.
    private func junk(daysAgo: Int, batch: Int) -> JSON {
        (0..<200).reduce(DatedRecords.transaction(daysAgo: daysAgo)) {
            $0.setting(DatedRecords.key(batch * 200 + $1), to: 1)
        }
    }

    @Test func aYearOfReleasesIsNoOverflow() throws {
        let rows = (1...300).map { ["version": "4.\($0)", "receipt": DatedRecords.transaction(daysAgo: $0)] as JSON }
        let run = try Workspace(dump: rows.map(\.compact)).morningReport(scanFlags: "--by version")
        #expect(run.status == 0)
        #expect(try !run.findings.contains { $0["kind"] == "overflow".json })
    }

    @Test(arguments: [true, false]) func oldJunkResolves(isOnOneDay: Bool) throws {
        let old = (0..<8).map { junk(daysAgo: isOnOneDay ? 200 : 200 + $0, batch: $0) }
        let run = try Workspace(dump: (old + DatedRecords.transactions(daysAgo: 1...10, perDay: 3)).map(\.compact))
            .morningReport()
        #expect(run.status == 0)
        #expect(try run.findings.first { $0["kind"] == "overflow".json }?["state"] == "resolved".json)
    }

    @Test func oldJunkDoesNotCrowdOutTodaysField() throws {
        let records =
            (0..<8).map { junk(daysAgo: 200 + $0, batch: $0) } + [
                DatedRecords.transaction(daysAgo: 1).setting("tier", to: 1)
            ]
        let findings = try Dump(records.map(\.compact).asLines.utf8).profile.findings(schemas: Shared.schemas)
        #expect(findings.count == Bound.issues.limit + 1)
        #expect(findings.contains { $0.subject.path == "tier" })
    }

    @Test func forgeriesUseUpNoSegmentsAndRaiseNoOverflow() throws {
        let forged = try DatedRecords.forged(Shared.customer.transaction)
        let signed = try DatedRecords.signed(Shared.customer.transaction)
        let rows = (0..<600).map { ["v": "v\($0)", "r": $0 < 20 ? signed : forged] as JSON }
        let profile = try Dump(rows.map(\.compact).asLines.utf8) { $0.segmentColumn = "v" }.profile
        #expect(Set(profile.keeping(\.isBelievable).cells.values.flatMap(\.segments.keys)).count == 20)
        #expect(profile.findings(schemas: Shared.schemas).map(\.subject.kind) == [.untrustedSignature])
    }

    @Test func unsignedProductsDoNotCrowdOutSignedOnes() throws {
        let transaction = Shared.customer.transaction
        let signed = try (0..<20).map { try DatedRecords.signed(transaction.setting("productId", to: "new.\($0)")) }
        let unsigned = (0..<Bound.products.limit * 3 / 2).map { transaction.setting("productId", to: "j\($0)").compact }
        let cells = try Dump((signed + unsigned).asLines.utf8).profile.cells
        #expect(cells.first { $0.key.signature == .valid }?.value.products.count == 20)
        #expect(cells.first { $0.key.signature == .unsigned }?.value.products.count == Bound.products.limit)
    }
}
