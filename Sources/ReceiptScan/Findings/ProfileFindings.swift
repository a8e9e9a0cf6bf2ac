import ReceiptFindings
import ReceiptSchemas
import ReceiptWire

extension Profile {
    /// What the records' issues add up to, worst first.
    package func findings(schemas: SchemaSet) -> [Finding] {
        var totals: [Finding.Subject: IssueTotal] = [:]
        var traffic = Traffic()
        for (key, cell) in cells {
            traffic.add(cell.records, in: key)
            for (issue, tally) in cell.issues {
                totals[issue.subject, default: IssueTotal()].add(tally, of: issue, in: key)
            }
        }
        let findings = totals.filter { !schemas.hasLearned($0.key) }.map {
            $1.finding(about: $0, in: traffic, schemas: schemas)
        }
        return (findings.withUnknownShapesGrouped + overflowFindings).ranked
    }

    private var overflowFindings: [Finding] {
        let suspects = cells.filter {
            !$0.value.overflow.isEmpty || $0.key.segment == Self.others || $0.key.app == Self.others
        }
        return Bound.allCases.compactMap { bound in
            let affected = suspects.filter { key, cell in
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

/// A day of one segment.
private struct Slice: Hashable {
    let day: Day?
    let segment: String?
}

/// The numbers of records that findings are a share of.
private struct Traffic {
    private(set) var byFamily: [String?: [Slice: Int]] = [:]
    private(set) var signed: [String?: Int] = [:]
    private(set) var unsigned: [String?: Int] = [:]

    mutating func add(_ records: Int, in key: CellKey) {
        byFamily[key.family, default: [:]][Slice(day: key.day, segment: key.segment), default: 0] += records
        guard key.isBelievable else { return }
        if key.signature == .valid { signed[key.family, default: 0] += records }
        if key.signature == .unsigned { unsigned[key.family, default: 0] += records }
    }
}

/// One issue, summed over cells.
private struct IssueTotal {
    private var tally: IssueTally = IssueTally()
    private var slices: [Slice: Int] = [:]
    private var consumers: Set<String> = []
    private var evidence: Evidence = Evidence()

    mutating func add(_ more: IssueTally, of issue: Issue, in key: CellKey) {
        tally = tally + more
        slices[Slice(day: key.day, segment: key.segment), default: 0] += more.count
        consumers.formUnion(issue.consumers)
        evidence.isSigned = evidence.isSigned || issue.isSigned
        if let day = key.day { evidence.affected[day, default: 0] += more.count }
        if let family = key.family { evidence.carriers.insert(family) }
        if let environment = key.environment { evidence.environments.insert(environment) }
    }

    func finding(about subject: Finding.Subject, in traffic: Traffic, schemas: SchemaSet) -> Finding {
        let (signed, unsigned) = (traffic.signed[subject.family] ?? 0, traffic.unsigned[subject.family] ?? 0)
        // Anybody can write unsigned JSON. Where the store's own word comes signed, that is probably what happened.
        let isHearsay = subject.path != nil && !evidence.isSigned && signed >= max(tally.count, unsigned - tally.count)
        let peers = traffic.byFamily.filter { subject.family == nil || evidence.carriers.contains($0.key ?? "") }
            .values.reduce(into: [Slice: Int]()) { $0.merge($1, uniquingKeysWith: +) }
        let wording = IssueWording(
            subject: subject, details: tally.details, consumers: consumers.sorted(), schemas: schemas)
        var finding = Finding(
            subject, severity: isHearsay ? .info : subject.kind.severity, count: tally.count,
            outOf: peers.values.reduce(0, +),
            message: wording.message, firstSeen: evidence.affected.keys.min(), lastSeen: evidence.affected.keys.max(),
            examples: tally.examples)
        finding.evidence = evidence(among: peers, since: finding.firstSeen)
        finding.breaks = consumers.sorted()
        finding.teaching = wording.teaching
        if isHearsay { finding.notes.append("Only unsigned records show this; the others of the family came signed.") }
        return finding
    }

    private func evidence(among peers: [Slice: Int], since firstSeen: Day?) -> Evidence {
        var evidence = evidence
        for (slice, records) in peers {
            let share = Share(slices[slice] ?? 0, of: records)
            if let day = slice.day { evidence.days[day, default: .zero] += share }
            if let day = slice.day, let firstSeen, day < firstSeen {
                evidence.before = share + (evidence.before ?? .zero)
            } else {
                evidence.after += share
                if let segment = slice.segment { evidence.segments[segment, default: .zero] += share }
            }
        }
        return evidence
    }
}

extension Finding.Kind {
    /// What breaks a parser that worked yesterday is an error. What it may well survive is a warning.
    package var severity: Severity {
        switch self {
        case .repaired: .info
        case .missingField, .typeChanged, .formatChanged, .contractBroken: .error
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
