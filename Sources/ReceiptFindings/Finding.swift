import ReceiptChecks
import ReceiptProfile
import ReceiptWire

/// One thing that somebody should know about the receipts. It holds no customer data.
package struct Finding: Sendable {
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

        package init(_ issue: Issue) {
            let text = issue.text
            self.init(Kind(issue), family: text.family, path: text.path, value: text.value)
        }

        package init(overflowOf bound: Bound) { self.init(.overflow, value: bound.name) }

        /// Whether it is about what documents hold, and not about records as a whole.
        package var isAboutContents: Bool { path != nil || kind == .ruleBroken }
        package var hash: UInt64 { StableHash.of(kind.id, family ?? "", path ?? "", value ?? "") }
        package var id: String { Hex.encode(UInt32(hash >> 32)) }
        package var title: String { [kind.id, family, path, value].compactMap(\.self).joined(separator: " ") }
    }

    package var subject: Subject
    package var severity: Severity
    /// The number of records.
    package var count: Int
    /// The number of records that `count` is a share of: those of the same family, or all.
    package var outOf: Int
    /// About how many customers the records are of. Nil if they do not say.
    package var customers: Int?
    /// Only `reconcile` has these.
    package var amounts: Amounts?
    package var firstSeen: Day?
    /// The day on which there was first enough evidence, if that took more than one record.
    package var noticed: Day?
    package var lastSeen: Day?
    package var message: String
    package var examples: [Locator]
    package var evidence: Evidence = Evidence()
    /// Further sentences: what the schemas know of it, why its acceptance lapsed.
    package var notes: [String] = []
    /// What else changed on the same day, probably from the same cause.
    package var related: [Subject] = []
    /// The consumers whose contracts it breaks.
    package var breaks: [String] = []
    /// The `--schemas` extension that would make it known.
    package var schemaExtension: JSON?
    package var product: String?
    /// The product id that was probably meant.
    package var suggestion: String?
    /// Only `drift` has the days to tell.
    package var state: State?
    /// The acceptance that is in force for it.
    package var acceptance: Acceptance?

    /// Without a `severity` it has the usual one of its kind.
    package init(
        _ subject: Subject, severity: Severity? = nil, count: Int, outOf: Int, message: String, firstSeen: Day? = nil,
        lastSeen: Day? = nil, examples: [Locator] = []
    ) {
        self.subject = subject
        self.severity = severity ?? subject.kind.row.severity
        self.count = count
        self.outOf = outOf
        self.message = message
        self.firstSeen = firstSeen
        self.lastSeen = lastSeen
        self.examples = examples
    }

    package var id: String { subject.id }
    package var share: Double { outOf > 0 ? min(1, Double(count) / Double(outOf)) : 0 }

    /// Whether `count` is of records that should have come, and did not.
    package var countsMissingRecords: Bool {
        [.expectationUnmet, .volumeChanged, .gap].contains(subject.kind)
            || (evidence.isFall && subject.kind == .wentSilent)
    }
    /// Whether it is of `reconcile`, which counts purchases and not records, and their customers exactly.
    package var countsPurchases: Bool { amounts != nil }
    /// Whether `count` is how many more records came than distinct ones. No single record shows that.
    package var isDifferenceOfCounts: Bool {
        !countsPurchases && [.replayed, .deliveryRepeated].contains(subject.kind)
    }
    package var isOpen: Bool { state != .resolved && acceptance == nil }
    package var mostOnOneDay: Int { evidence.affected.values.max() ?? count }
}

package enum Severity: String, CaseIterable, Comparable, Sendable, JSONConvertible {
    case info, warning, error

    package var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

    package static func < (left: Severity, right: Severity) -> Bool { left.rank < right.rank }
}

extension [Finding] {
    /// Open ones first, then the worst, the costliest and the most frequent, then in an order that never varies.
    package var ranked: [Finding] {
        let keys = map {
            ($0.isOpen ? 0 : 1, -$0.severity.rank, -$0.subject.kind.row.stakes, -$0.count, $0.subject.title)
        }
        return indices.sorted { keys[$0] < keys[$1] }.map { self[$0] }
    }
}
