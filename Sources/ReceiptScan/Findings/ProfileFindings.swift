import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

extension Profile {
    /// What the records' issues add up to, worst first.
    package func findings(schemas: SchemaSet) -> [Finding] {
        var totals: [Finding.Subject: IssueTotal] = [:]
        var documents: [String: (signed: Int, unsigned: Int)] = [:]
        for (key, cell) in cells {
            for (issue, tally) in cell.issues {
                totals[issue.subject, default: IssueTotal()].add(tally, of: issue, in: key)
            }
            guard key.isBelievable, let family = key.family else { continue }
            if key.signature == .valid { documents[family, default: (0, 0)].signed += cell.records }
            if key.signature == .unsigned { documents[family, default: (0, 0)].unsigned += cell.records }
        }
        let recordsByFamily = cells.reduce(into: [String?: Int]()) { $0[$1.key.family, default: 0] += $1.value.records }
        let recordCount = recordCount
        let findings = totals.filter { !schemas.hasLearned($0.key) }.map { subject, total in
            let (signed, unsigned) = subject.family.flatMap { documents[$0] } ?? (0, 0)
            // Anybody can write unsigned JSON. Where the store's own word comes signed, that is probably what happened.
            let isHearsay =
                subject.path != nil && !total.isSigned && signed > 0 && signed >= unsigned - total.tally.count
            let message = IssueWording(subject: subject, details: total.tally.details, schemas: schemas).message
            return Finding(
                subject, severity: isHearsay ? .info : subject.kind.severity, count: total.tally.count,
                outOf: subject.family == nil
                    ? recordCount : total.carriers.reduce(0) { $0 + (recordsByFamily[$1] ?? 0) },
                message: message
                    + (isHearsay ? " Only unsigned records show this; the others of the family came signed." : ""),
                firstSeen: total.firstSeen, lastSeen: total.lastSeen, examples: total.tally.examples)
        }
        return (findings + overflowFindings).ranked
    }

    private var overflowFindings: [Finding] {
        Bound.allCases.compactMap { bound in
            let affected = cells.filter { key, cell in
                cell.overflow[bound] != nil || (bound == .segments && key.segment == Self.others)
                    || (bound == .apps && key.app == Self.others)
            }
            guard !affected.isEmpty else { return nil }
            let days = affected.keys.compactMap(\.day)
            return Finding(
                Finding.Subject(.overflow, value: bound.rawValue), severity: .warning,
                count: affected.values.reduce(0) { $0 + min($1.records, $1.overflow[bound] ?? .max) },
                outOf: recordCount,
                message: IssueWording.overflow(of: bound), firstSeen: days.min(), lastSeen: days.max())
        }
    }
}

/// One issue, summed over cells.
private struct IssueTotal {
    var tally: IssueTally = IssueTally()
    var isSigned: Bool = false
    var firstSeen: Day?
    var lastSeen: Day?
    /// The families of the records that have it, which for a nested document are not its own.
    var carriers: Set<String?> = []

    mutating func add(_ more: IssueTally, of issue: Issue, in key: CellKey) {
        tally = tally + more
        isSigned = isSigned || issue.isSigned
        firstSeen = earlier(firstSeen, key.day)
        lastSeen = later(lastSeen, key.day)
        carriers.insert(key.family)
    }
}

extension Finding.Kind {
    /// What breaks a parser that worked yesterday is an error. What it may well survive is a warning.
    package var severity: Severity {
        switch self {
        case .repaired: .info
        case .missingField, .typeChanged, .formatChanged: .error
        default: .warning
        }
    }
}

extension SchemaSet {
    /// Whether a field or value that a stored profile calls unknown is in today's schemas.
    fileprivate func hasLearned(_ subject: Finding.Subject) -> Bool {
        guard let field = field(of: subject) else { return false }
        return subject.kind == .unknownField
            || (subject.kind == .unknownValue && field.constants.contains { $0.text == subject.value })
    }

    package func field(of subject: Finding.Subject) -> Field? {
        guard let family = subject.family, let path = subject.path else { return nil }
        return self[family]?.field(at: path)
    }
}
