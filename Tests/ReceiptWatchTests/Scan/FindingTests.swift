import ReceiptFindings
import ReceiptMint
import ReceiptWire
import Testing

struct FindingTests {
    private let changed: JSON = Shared.customer.transaction.setting("offerType", to: 9)

    private func findings(in records: [String]) throws -> [Finding] {
        try Dump(records.asLines.utf8).profile.findings(schemas: Shared.schemas)
    }

    @Test func aFindingCountsRecordsAndKeepsItsID() throws {
        let found = try findings(in: [Shared.record("apple.transaction"), Shared.mint.jws(changed)])
        #expect(found.map(\.id) == ["e4cda797"])
        #expect(found.map(\.share) == [0.5])
        #expect(found.first?.examples.map(\.line) == [2])
    }

    @Test func aForgeryTeachesNothing() throws {
        let forged = try TestRoot(owner: "Forger").jwsSigner.jws(changed)
        #expect(try findings(in: [forged]).map(\.subject.kind) == [.untrustedSignature])
    }

    @Test func unsignedRecordsAreHearsayAmongSignedOnes() throws {
        #expect(try findings(in: [Shared.record("apple.transaction"), changed.compact]).map(\.severity) == [.info])
        #expect(try findings(in: [changed.compact]).map(\.severity) == [.warning])
        #expect(
            try findings(in: [Shared.record("apple.transaction"), changed.compact, changed.compact]).map(\.severity)
                == [.warning])
    }

    @Test func cutsAtOneLengthAreCalledOut() throws {
        let record = Shared.record("apple.app-receipt")
        let found = try findings(in: [record] + [2000, 2000, 2000, 1234].map { String(record.prefix($0)) })
        #expect(found.first?.message.contains("3 are cut at exactly 2,000 bytes") == true)
    }
}
