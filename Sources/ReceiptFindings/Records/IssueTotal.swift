import ReceiptProfile
import ReceiptWire

/// A day of one segment.
struct DaySegment: Hashable {
    let day: Day?
    let segment: String?
}

/// The numbers of records that findings are a share of.
struct RecordCounts {
    private(set) var byFamily: [String?: [DaySegment: Int]] = [:]
    /// The same, less forgeries and other apps' records.
    private(set) var believableByFamily: [String?: [DaySegment: Int]] = [:]
    private(set) var signed: [String?: Int] = [:]
    private(set) var unsigned: [String?: Int] = [:]

    mutating func add(_ records: Int, in key: CellKey) {
        let daySegment = DaySegment(day: key.day, segment: key.segment)
        byFamily[key.family, default: [:]][daySegment, default: 0] += records
        guard key.isBelievable else { return }
        believableByFamily[key.family, default: [:]][daySegment, default: 0] += records
        if key.signature == .valid { signed[key.family, default: 0] += records }
        if key.signature == .unsigned { unsigned[key.family, default: 0] += records }
    }
}

/// One issue, summed over cells.
struct IssueTotal {
    private(set) var tally: IssueTally = IssueTally()
    private var byDaySegment: [DaySegment: Int] = [:]
    private(set) var consumers: Set<String> = []
    private var evidence: Evidence = Evidence()

    var isSigned: Bool { evidence.isSigned }
    var lastSeen: Day? { evidence.affected.keys.max() }

    mutating func add(records: Int, in key: CellKey) {
        tally.count += records
        byDaySegment[DaySegment(day: key.day, segment: key.segment), default: 0] += records
        if let day = key.day { evidence.affected[day, default: 0] += records }
        guard let family = key.family else { return }
        evidence.recordFamilies.insert(family)
        evidence.environments.insert(key.environment ?? .production)
    }

    /// Adds records that may already be counted here for another issue, so only the larger count of each day and segment is sure.
    mutating func addRecords(of other: IssueTotal) {
        for (daySegment, records) in other.byDaySegment {
            let more = max(0, records - (byDaySegment[daySegment] ?? 0))
            tally.count += more
            byDaySegment[daySegment, default: 0] += more
            if let day = daySegment.day { evidence.affected[day, default: 0] += more }
        }
    }

    mutating func add(_ more: IssueTally, of found: IssueKey, in key: CellKey) {
        add(records: more.count, in: key)
        tally.examples = (tally.examples + more.examples).firstExamples
        tally.details.merge(more.details, uniquingKeysWith: +)
        consumers.formUnion(found.consumers)
        evidence.isSigned = evidence.isSigned || found.isSigned
    }

    func finding(about subject: Finding.Subject, message: String, among counts: RecordCounts) -> Finding {
        let signed = counts.signed[subject.family] ?? 0
        let unsigned = counts.unsigned[subject.family] ?? 0
        // Anybody can write unsigned JSON. If most of the family came signed and without the issue, the store is not its cause.
        let isProbablyNotFromStore =
            subject.isAboutContents && !evidence.isSigned && signed >= max(tally.count, unsigned - tally.count)
        // The fields of forged records are not checked, so those records are left out of the denominator.
        let candidates = subject.isAboutContents ? counts.believableByFamily : counts.byFamily
        let peers = candidates.filter { subject.family == nil || evidence.recordFamilies.contains($0.key ?? "") }
            .values.reduce(into: [DaySegment: Int]()) { $0.merge($1, uniquingKeysWith: +) }
        var finding = Finding(
            subject, severity: isProbablyNotFromStore ? .info : nil, count: tally.count,
            outOf: peers.values.reduce(0, +),
            message: message, firstSeen: evidence.affected.keys.min(), lastSeen: evidence.affected.keys.max(),
            examples: tally.examples)
        finding.evidence = evidence(among: peers, since: finding.firstSeen)
        finding.breaks = consumers.sorted()
        if isProbablyNotFromStore {
            finding.notes.append("Only unsigned records show this; the others of the family came signed.")
        }
        return finding
    }

    private func evidence(among peers: [DaySegment: Int], since firstSeen: Day?) -> Evidence {
        var evidence = evidence
        for (daySegment, records) in peers {
            let share = Share(byDaySegment[daySegment] ?? 0, of: records)
            if let day = daySegment.day { evidence.days[day, default: .zero] += share }
            if let day = daySegment.day, let firstSeen, day < firstSeen {
                evidence.before = share + (evidence.before ?? .zero)
            } else {
                evidence.after += share
                if let segment = daySegment.segment { evidence.segments[segment, default: .zero] += share }
            }
        }
        return evidence
    }
}
