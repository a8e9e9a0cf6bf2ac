import ReceiptFormats
import ReceiptProfile
import ReceiptReports
import ReceiptWire

extension Report {
    /// A report that counts a profile's records, and has no findings yet.
    init(summarizing profile: Profile, today: Day) {
        self.init(today: today)
        var groups: [Group: Int] = [:]
        var signers: [Signer: Int] = [:]
        var encodings: [String: Int] = [:]
        for (key, cell) in profile.cells {
            largestRecord = max(largestRecord, cell.largestRecord)
            for case (.encoding(let encoding, _), let tally) in cell.traits {
                encodings[encoding.rawValue, default: 0] += tally.count
            }
            // One signer may sign a notification and both documents inside it.
            let signed = Dictionary(cell.signers.map { ($0.key.signer, $0.value.count) }, uniquingKeysWith: max)
            signers.merge(signed, uniquingKeysWith: +)
            guard let family = key.family, let signature = key.signature else { continue }
            for (version, count) in cell.versions {
                let group = Group(family: family, version: version, environment: key.environment, signature: signature)
                groups[group, default: 0] += count
            }
        }
        verdicts = Verdict.allCases.map { verdict in
            (verdict.rawValue, profile.recordCount(with: verdict))
        }
        self.groups = Self.ranked(groups) {
            [$0.family, $0.version, $0.environment?.rawValue ?? "", $0.signature.rawValue]
        }
        self.signers = Self.ranked(signers) { [$0.fingerprint, $0.digest.rawValue] }
        self.encodings = Self.ranked(encodings) { [$0] }
        period = profile.period(today: today)
    }

    private static func ranked<Key>(_ counts: [Key: Int], name: (Key) -> [String]) -> [(Key, Int)] {
        counts.sorted {
            $0.value == $1.value ? name($0.key).lexicographicallyPrecedes(name($1.key)) : $0.value > $1.value
        }
    }
}
