import Foundation
import FuzzTargets
import ReceiptFormats
import ReceiptMint
import ReceiptWire
import Testing

struct DamageTests {
    /// Each family as it is stored, and the two binary ones without their base64 too.
    private static func forms(of family: String) -> [[UInt8]] {
        let text = Shared.record(family).utf8Bytes
        return [Array(text)] + [try? Base64.standard.decode(text)].compactMap(\.self)
    }

    /// Whatever is still valid must say exactly what the sound record says.
    private func expectNoForgery(in damaged: [UInt8], of sound: Reading, _ comment: Comment) {
        let signed = (sound.receipt?.documents ?? []).map { document in
            document.classification.root["purchase-info"] ?? document.classification.root
        }
        for document in read(damaged).receipt?.documents ?? [] where document.signature.state == .valid {
            let content = document.classification.root["purchase-info"] ?? document.classification.root
            #expect(signed.contains { $0.json == content.json }, comment)
        }
    }

    @Test(arguments: Shared.families) func noPrefixIsSound(family: String) {
        for record in Self.forms(of: family) {
            // The last digits of base64 may be padding, whose loss is only a repair.
            for length in 1..<record.count - 2 {
                let reading = read(record.prefix(length))
                let isSound = reading.verdict == .conforms && reading.signature?.state.isBelievable == true
                #expect(!isSound, "cut at \(length)")
            }
        }
    }

    @Test(arguments: Shared.families) func noMutationOfAPayloadIsValid(family: String) {
        for record in Self.forms(of: family) {
            let sound = read(record)
            for seed in 0..<UInt64(300) {
                var random = SeededRandom(seed: seed)
                expectNoForgery(in: random.mutating(record), of: sound, "seed \(seed)")
            }
        }
    }

    @Test(arguments: FuzzTarget.allCases) func parsersKeepTheirPromisesUnderMutation(target: FuzzTarget) throws {
        var random = SeededRandom(seed: 6)
        for seed in try Shared.samples.seeds(for: target) {
            for input in [seed] + (0..<40).map({ _ in random.mutating(seed) }) {
                #expect(throws: Never.self) { try target.run(input[...]) }
            }
        }
    }

    /// `make fuzz` saves what it finds as `TARGET-…` in this folder.
    @Test(arguments: FuzzTarget.allCases) func whatFuzzersFoundStaysFixed(target: FuzzTarget) throws {
        let folder = Workspace.fixtures.appending(path: "fuzz")
        for name in try FileManager.default.contentsOfDirectory(atPath: folder.path)
        where name.hasPrefix(target.rawValue) {
            let input = Bytes(try Data(contentsOf: folder.appending(path: name)))
            #expect(throws: Never.self, "\(name)") { try target.run(input) }
        }
    }
}
