import ReceiptWire

/// One thing that somebody should know about the receipts. It holds no customer data.
package struct Finding: Sendable {
    /// Kinds appear in finding ids and in stored profiles, so their names never change.
    package enum Kind: String, Sendable, JSONConvertible {
        case unknownField = "unknown-field"
        case missingField = "missing-field"
        case typeChanged = "type-changed"
        case unknownValue = "unknown-value"
        case formatChanged = "format-changed"
        case duplicateKey = "duplicate-key"

        case unrecognized, unreadable, repaired
        case invalidSignature = "invalid-signature"
        case untrustedSignature = "untrusted-signature"
        case foreignApp = "foreign-app"
        case unreadableTime = "unreadable-time"
        case overflow
    }

    /// What a finding is about. Its id comes from this alone, never from its wording.
    package struct Subject: Hashable, Sendable {
        package var kind: Kind
        package var family: String?
        package var path: String?
        package var value: String?

        package init(_ kind: Kind, family: String? = nil, path: String? = nil, value: String? = nil) {
            self.kind = kind
            self.family = family
            self.path = path
            self.value = value
        }

        package var hash: UInt64 { StableHash.of(kind.rawValue, family ?? "", path ?? "", value ?? "") }
        package var id: String { Hex.encode(UInt32(hash >> 32)) }
    }

    package var subject: Subject
    package var severity: Severity
    /// The number of records.
    package var count: Int
    /// The number of records that `count` is a share of: those of the same family, or all.
    package var outOf: Int
    package var firstSeen: Day?
    package var lastSeen: Day?
    package var message: String
    package var examples: [Locator]

    package init(
        _ subject: Subject, severity: Severity, count: Int, outOf: Int, message: String, firstSeen: Day? = nil,
        lastSeen: Day? = nil, examples: [Locator] = []
    ) {
        self.subject = subject
        self.severity = severity
        self.count = count
        self.outOf = outOf
        self.message = message
        self.firstSeen = firstSeen
        self.lastSeen = lastSeen
        self.examples = examples
    }

    package var id: String { subject.id }
    package var share: Double { outOf > 0 ? min(1, Double(count) / Double(outOf)) : 0 }

    /// Whether it fails a run. A nil threshold is `--fail-on never`.
    package func fails(at threshold: Severity?) -> Bool { threshold.map { severity >= $0 } ?? false }
}

package enum Severity: String, CaseIterable, Comparable, Sendable, JSONConvertible {
    case info, warning, error

    private var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

    package static func < (left: Severity, right: Severity) -> Bool { left.rank < right.rank }
}

extension [Finding] {
    /// Worst first, then most frequent, then in an order that never varies.
    package var ranked: [Finding] {
        func name(_ finding: Finding) -> [String] {
            [finding.subject.kind.rawValue, finding.subject.family, finding.subject.path, finding.subject.value].map {
                $0 ?? ""
            }
        }
        return sorted { left, right in
            (left.severity, left.count) == (right.severity, right.count)
                ? name(left).lexicographicallyPrecedes(name(right))
                : (left.severity, left.count) > (right.severity, right.count)
        }
    }
}
