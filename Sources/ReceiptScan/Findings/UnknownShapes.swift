import ReceiptFindings
import ReceiptWire

extension Value {
    /// What tells one unrecognized record from another: its top-level keys, in order of name.
    var keySummary: String {
        guard kind == .object else { return "(no object)" }
        let keys = Set(members.prefix(200).map { $0.key.text.maskedIfData.filter { $0 != "," } }).sorted()
        return keys.prefix(24).joined(separator: ",").nonEmpty ?? "(no keys)"
    }
}

extension [Finding] {
    /// Makes one finding of unrecognized records that share most of their keys, and says how to learn them.
    var withUnknownShapesGrouped: [Finding] {
        var groups: [(finding: Finding, keys: Set<String>, common: Set<String>)] = []
        for finding in filter({ $0.subject.kind == .unrecognized }).ranked {
            let keys = Set((finding.subject.value ?? "").split(separator: ",").map(String.init))
            guard
                let place = groups.firstIndex(where: {
                    2 * $0.keys.intersection(keys).count > $0.keys.union(keys).count
                })
            else {
                groups.append((finding, keys, keys))
                continue
            }
            groups[place].finding.absorb(finding)
            groups[place].common.formIntersection(keys)
        }
        let learnable = groups.enumerated().map { place, group in
            let elsewhere = Set(groups.prefix(20).enumerated().filter { $0.offset != place }.flatMap(\.element.keys))
            // Only a plain word may go into a command that somebody will paste.
            let plain = group.common.filter {
                $0.utf8.first?.isLetter == true && $0.utf8.allSatisfy { $0.isAlphanumeric || $0 == .underscore }
            }
            var finding = group.finding
            guard let key = plain.subtracting(elsewhere).min() ?? plain.min(),
                let source = finding.examples.first?.source
            else { return finding }
            let path = "'" + source.replacing("'", with: "'\\''") + "'"
            finding.notes.append(
                "To learn it: receiptwatch schema learn \(path) --having \(key) --family NAME --output schemas/NAME.json"
            )
            return finding
        }
        return filter { $0.subject.kind != .unrecognized } + learnable
    }
}

extension Finding {
    /// Adds a finding on other records of the same traffic.
    fileprivate mutating func absorb(_ other: Finding) {
        count += other.count
        firstSeen = earlier(firstSeen, other.firstSeen)
        lastSeen = later(lastSeen, other.lastSeen)
        related.append(other.subject)
        evidence.after.hits += other.evidence.after.hits
        evidence.affected.merge(other.evidence.affected, uniquingKeysWith: +)
        evidence.days.merge(other.evidence.days) { Share($0.hits + $1.hits, of: $0.trials) }
    }
}
