import ReceiptProfile
import ReceiptWire

/// Makes one finding of unrecognized records that share most of their keys, and says how to learn them.
struct UnrecognizedRecords {
    private struct Group {
        var finding: Finding
        /// Those of the group's commonest record.
        let keys: Set<String>
        /// Those that all its records have.
        var commonKeys: Set<String>
    }

    /// So many groups are looked at for a key that tells one from the others.
    private static let mostComparedGroups: Int = 20

    private let advice: LearningAdvice
    private var ungrouped: [Finding] = []
    private var keysBySubject: [Finding.Subject: Set<String>] = [:]

    init(advice: LearningAdvice) { self.advice = advice }

    mutating func add(_ finding: Finding, keys: [String]) {
        ungrouped.append(finding)
        keysBySubject[finding.subject] = Set(keys).subtracting([""])
    }

    var findings: [Finding] {
        let groups = groups
        return groups.enumerated().map { place, group in
            let others = groups.prefix(Self.mostComparedGroups).enumerated().filter { $0.offset != place }
            // Only a plain word may go into a command that somebody will paste.
            let plain = group.commonKeys.filter {
                $0.utf8.first?.isLetter == true
                    && $0.utf8.allSatisfy { $0.isAlphanumeric || $0 == .underscore || $0 == .minus }
            }
            var finding = group.finding
            guard let key = plain.subtracting(others.flatMap(\.element.keys)).min() ?? plain.min(),
                let source = finding.examples.first?.source
            else { return finding }
            finding.notes.append("To learn it: " + advice.command(learning: source, having: key))
            return finding
        }
    }

    private var groups: [Group] {
        var groups: [Group] = []
        for finding in ungrouped.ranked {
            let keys = keysBySubject[finding.subject] ?? []
            func sharesMostKeys(_ group: Group) -> Bool {
                2 * group.keys.intersection(keys).count > group.keys.union(keys).count
            }
            guard let place = groups.firstIndex(where: sharesMostKeys) else {
                groups.append(Group(finding: finding, keys: keys, commonKeys: keys))
                continue
            }
            groups[place].finding.absorb(finding)
            groups[place].commonKeys.formIntersection(keys)
        }
        return groups
    }
}

extension Finding {
    /// Adds a finding on other records of the same traffic.
    fileprivate mutating func absorb(_ other: Finding) {
        count += other.count
        customers = customers.flatMap { own in other.customers.map { max(own, $0) } }
        firstSeen = earlier(firstSeen, other.firstSeen)
        lastSeen = later(lastSeen, other.lastSeen)
        related.append(other.subject)
        evidence.after.hits += other.evidence.after.hits
        evidence.affected.merge(other.evidence.affected, uniquingKeysWith: +)
        evidence.days.merge(other.evidence.days) { Share($0.hits + $1.hits, of: $0.trials) }
    }
}
