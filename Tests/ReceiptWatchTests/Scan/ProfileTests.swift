import Foundation
import FuzzTargets
import ReceiptMint
import ReceiptProfile
import ReceiptWire
import Testing

struct ProfileTests {
    /// Every family and some faults, with more segments and unknown fields than a profile keeps.
    private func busyDump() throws -> Dump {
        let faults = ["<html>", "", Shared.customer.transaction.removing("bundleId").compact]
        let sound = Shared.families.map(Shared.record) + faults
        let rows = (0..<400).map { number -> JSON in
            let flood = (0..<6).reduce(Shared.customer.transaction) { $0.setting("k\(number)x\($1)", to: 1) }
            return [
                "v": "v\(number)", "u": number % 7, "at": Shared.now.adding(seconds: number * 100),
                "r": number < 3 * sound.count ? sound[number % sound.count] : flood.compact,
            ]
        }
        return try Dump(rows.map(\.compact).asLines.utf8) {
            $0.segmentColumn = "v"
            $0.userColumn = "u"
            $0.timeColumn = "at"
        }
    }

    @Test func anySplitMergesToTheSameProfile() throws {
        let dump = try busyDump()
        let whole = dump.profile
        for seed in 0..<UInt64(5) {
            var random = SeededRandom(seed: seed)
            let parts = Dictionary(grouping: dump.records.shuffled(using: &random)) { _ in
                random.number(in: 0..<2 + Int(seed))
            }
            let merged = parts.values.map(Profile.init(of:)).reduce(Profile()) { Profile(merging: [$0, $1]) }
            #expect(merged == whole, "seed \(seed)")
        }
    }

    /// Records of one cell seldom differ in everything, so this merges those of different cells.
    @Test func everyStatisticMergesInAnyOrder() throws {
        func sum(_ cells: [Cell]) -> Cell { cells.reduce(into: Cell()) { $0.merge($1) } }
        let cells = try busyDump().records.prefix(24).flatMap { Profile(of: [$0]).cells.values }
        #expect(sum(cells) == sum(cells.reversed()))
        #expect(sum(cells) == sum([sum(Array(cells.suffix(9))), sum(cells.dropLast(9))]))
    }

    @Test func anOverflowIsCountedAndLosesNoRecord() throws {
        let profile = try busyDump().profile
        let findings = profile.findings(schemas: Shared.schemas)
        #expect(profile.recordCount == 400)
        #expect(Set(findings.filter { $0.subject.kind == .overflow }.map(\.subject.value)) == ["segments", "issues"])
        #expect(findings.contains { $0.subject.kind == .missingField })
    }

    @Test func aProfileReadsBackAsWritten() throws {
        let profile = try busyDump().profile
        var reader = ProfileReader(schemas: Shared.schemas)
        #expect(try reader.read(profile.encoded(schemas: Shared.schemas)[...]) == profile)
    }

    @Test func aProfileHoldsNoCustomerDataAndStoresAttributesByNumber() throws {
        let stored = try busyDump().profile.encoded(schemas: Shared.schemas)[...].text
        #expect(!stored.contains(SampleRecords.secret))
        #expect(!stored.contains(String(Shared.customer.purchase.id)))
        #expect(stored.contains(#""path":"17[]""#))
    }

    @Test func aCutOrNewerProfileIsRefused() throws {
        let stored = try Dump(Shared.record("apple.transaction").utf8).profile.encoded(schemas: Shared.schemas)
        var reader = ProfileReader(schemas: Shared.schemas)
        for length in 0..<stored.count - 1 {
            #expect(throws: ProfileError.self) { try reader.read(stored.prefix(length)) }
        }
        let newer = #expect(throws: ProfileError.self) { try reader.read(#"{"profile_version":99}"#.utf8Bytes) }
        #expect(newer?.description.hasSuffix("upgrade receiptwatch") == true)
    }
}
