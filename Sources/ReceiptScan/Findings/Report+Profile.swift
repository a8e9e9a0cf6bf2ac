import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

extension Report {
    /// What a profile holds, and the findings that its records raise by themselves.
    package init(of profile: Profile, schemas: SchemaSet, today: Day) {
        self.init(today: today)
        var groups: [Group: Int] = [:]
        var signers: [Signer: Int] = [:]
        var encodings: [String: Int] = [:]
        for (key, cell) in profile.cells {
            largestRecord = max(largestRecord, cell.largestRecord)
            for (trait, tally) in cell.traits where trait.topic == .encoding {
                encodings[trait.value, default: 0] += tally.count
            }
            // One signer may sign a notification and both documents inside it.
            let signed = Dictionary(cell.signers.map { ($0.key.signer, $0.value.count) }, uniquingKeysWith: max)
            signers.merge(signed, uniquingKeysWith: +)
            guard let family = key.family, let signature = key.signature?.rawValue else { continue }
            for (version, count) in cell.versions {
                groups[
                    Group(family: family, version: version, environment: key.environment, signature: signature),
                    default: 0] += count
            }
        }
        verdicts = Verdict.allCases.map { verdict in
            (verdict.rawValue, profile.cells.values.reduce(0) { $0 + ($1.verdicts[verdict] ?? 0) })
        }
        self.groups = Self.ranked(groups) { [$0.family, $0.version, $0.environment ?? "", $0.signature] }
        self.signers = Self.ranked(signers) { [$0.fingerprint, $0.digest] }
        self.encodings = Self.ranked(encodings) { [$0] }
        // Any other signature is unchecked only where the machine refuses to check it, and that is a problem.
        let unchecked = profile.keeping { key in
            key.signature == .unchecked && key.family.flatMap { schemas[$0] }?.hasDetachedSignature == true
        }
        if unchecked.recordCount > 0 {
            unjudged.append(
                "the signatures of \(unchecked.recordCount.counting("record")): no --google-key is for their package, or their text was rewritten"
            )
        }
        let masked = profile.keeping { $0.segment == .mask }.recordCount
        if masked > 0 {
            unjudged.append(
                "the segments of \(masked.counting("record")): their --by column holds secrets or personal data, which are not stored"
            )
        }
        findings = profile.findings(schemas: schemas)
        if let first = profile.days.min(), let last = profile.newestDay(today: today) { period = first...last }
    }

    /// Adds how the inputs were read, and what kept the job from being done in full.
    package mutating func account(for sources: [Source], problems: [String]) {
        self.sources = sources
        self.problems += problems
        guard groups.isEmpty, total > 0 || self.problems.isEmpty else { return }
        self.problems.append(total == 0 ? "there are no records" : "no record is of any known family")
    }

    private static func ranked<Key>(_ counts: [Key: Int], name: (Key) -> [String]) -> [(Key, Int)] {
        counts.sorted {
            $0.value == $1.value ? name($0.key).lexicographicallyPrecedes(name($1.key)) : $0.value > $1.value
        }
    }
}
