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
            for (bound, records) in cell.overflowingRecords(under: key) {
                totals[bound.subject, default: IssueTotal()].add(records, to: bound, in: key)
            }
        }
        totals = totals.filter { !schemas.hasLearned($0.key) }
        for isSigned in [true, false] { foldOldest(of: &totals, isSigned: isSigned) }
        return totals.map { $1.finding(about: $0, in: traffic, schemas: schemas) }.withUnknownShapesGrouped.ranked
    }

    /// Each day is within bounds, but a year of them may not be. What was seen longest ago then gives way, so that the
    /// overflow resolves once the junk has stopped.
    private func foldOldest(of totals: inout [Finding.Subject: IssueTotal], isSigned: Bool) {
        let openEnded = totals.filter { $0.key.isOpenEnded && $0.value.isSigned == isSigned }
        guard openEnded.count > Bound.issues.limit else { return }
        let newestFirst = openEnded.map { (rank: ($1.lastSeen?.number ?? .max, $1.count, $0.hash), subject: $0) }
            .sorted { $0.rank > $1.rank }
        for (_, subject) in newestFirst.dropFirst(Bound.issues.limit) {
            guard let total = totals.removeValue(forKey: subject) else { continue }
            totals[Bound.issues.subject, default: IssueTotal()].addRecords(of: total)
        }
    }
}

extension Bound {
    package var subject: Finding.Subject { Finding.Subject(.overflow, value: rawValue) }
}

/// A day of one segment.
private struct Slice: Hashable {
    let day: Day?
    let segment: String?
}

/// The numbers of records that findings are a share of.
private struct Traffic {
    private(set) var byFamily: [String?: [Slice: Int]] = [:]
    /// The same, less forgeries and other apps' records.
    private(set) var believableByFamily: [String?: [Slice: Int]] = [:]
    private(set) var signed: [String?: Int] = [:]
    private(set) var unsigned: [String?: Int] = [:]

    mutating func add(_ records: Int, in key: CellKey) {
        let slice = Slice(day: key.day, segment: key.segment)
        byFamily[key.family, default: [:]][slice, default: 0] += records
        guard key.isBelievable else { return }
        believableByFamily[key.family, default: [:]][slice, default: 0] += records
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

    var count: Int { tally.count }
    var isSigned: Bool { evidence.isSigned }
    var lastSeen: Day? { evidence.affected.keys.max() }

    mutating func add(_ records: Int, to bound: Bound, in key: CellKey) {
        var tally = IssueTally()
        tally.count = records
        add(tally, of: Issue(subject: bound.subject), in: key)
    }

    /// Adds records that may already be counted here for another issue, so only the larger count of each slice is sure.
    mutating func addRecords(of other: IssueTotal) {
        for (slice, records) in other.slices {
            let more = max(0, records - (slices[slice] ?? 0))
            tally.count += more
            slices[slice, default: 0] += more
            if let day = slice.day { evidence.affected[day, default: 0] += more }
        }
    }

    mutating func add(_ more: IssueTally, of issue: Issue, in key: CellKey) {
        tally = tally + more
        slices[Slice(day: key.day, segment: key.segment), default: 0] += more.count
        consumers.formUnion(issue.consumers)
        evidence.isSigned = evidence.isSigned || issue.isSigned
        if let day = key.day { evidence.affected[day, default: 0] += more.count }
        if let family = key.family { evidence.recordFamilies.insert(family) }
        if key.family != nil { evidence.environments.insert(key.environment ?? "production") }
    }

    func finding(about subject: Finding.Subject, in traffic: Traffic, schemas: SchemaSet) -> Finding {
        let signed = traffic.signed[subject.family] ?? 0
        let unsigned = traffic.unsigned[subject.family] ?? 0
        // Anybody can write unsigned JSON. Where the store's own word comes signed, that is probably what happened.
        let isProbablyNotFromStore =
            subject.path != nil && !evidence.isSigned && signed >= max(tally.count, unsigned - tally.count)
        // Nobody looks into a forgery, so one that seems to lack the issue does not show that it is over.
        let candidates = subject.path == nil ? traffic.byFamily : traffic.believableByFamily
        let peers = candidates.filter { subject.family == nil || evidence.recordFamilies.contains($0.key ?? "") }
            .values.reduce(into: [Slice: Int]()) { $0.merge($1, uniquingKeysWith: +) }
        let wording = IssueWording(
            subject: subject, details: tally.details, consumers: consumers.sorted(), schemas: schemas)
        var finding = Finding(
            subject, severity: isProbablyNotFromStore ? .info : subject.kind.severity, count: tally.count,
            outOf: peers.values.reduce(0, +),
            message: wording.message, firstSeen: evidence.affected.keys.min(), lastSeen: evidence.affected.keys.max(),
            examples: tally.examples)
        finding.evidence = evidence(among: peers, since: finding.firstSeen)
        finding.breaks = consumers.sorted()
        finding.schemaExtension = wording.schemaExtension
        if isProbablyNotFromStore {
            finding.notes.append("Only unsigned records show this; the others of the family came signed.")
        }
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
