import ReceiptProfile
import ReceiptWire

/// Some records by day, and those of them that have a segment by that as well.
struct DailyRecords {
    private(set) var byDay: [Day?: Int] = [:]
    private(set) var bySegment: [Day?: [String: Int]] = [:]

    mutating func add(_ records: Int, segments: [String: Int], on day: Day?) {
        byDay[day, default: 0] += records
        if !segments.isEmpty { bySegment[day, default: [:]].merge(segments, uniquingKeysWith: +) }
    }

    mutating func add(_ other: DailyRecords) {
        for (day, records) in other.byDay { add(records, segments: other.bySegment[day] ?? [:], on: day) }
    }
}

/// The numbers of records that findings are a share of.
struct RecordCounts {
    private(set) var byFamily: [String?: DailyRecords] = [:]
    /// The same, less forgeries and other apps' records.
    private(set) var believableByFamily: [String?: DailyRecords] = [:]
    private(set) var signed: [String?: Int] = [:]
    private(set) var unsigned: [String?: Int] = [:]
    private(set) var daysWithoutSignatures: [String?: Set<Day>] = [:]

    init(of profile: Profile) {
        for (key, cell) in profile.cells { add(cell, under: key) }
        daysWithoutSignatures = profile.daysWithoutSignatures
    }

    private mutating func add(_ cell: Cell, under key: CellKey) {
        let (records, segments) = (cell.records, cell.segments)
        byFamily[key.family, default: DailyRecords()].add(records, segments: segments, on: key.day)
        guard key.isBelievable else { return }
        believableByFamily[key.family, default: DailyRecords()].add(records, segments: segments, on: key.day)
        if key.signature == .valid { signed[key.family, default: 0] += records }
        if key.signature == .unsigned { unsigned[key.family, default: 0] += records }
    }
}

/// One issue, summed over cells.
struct IssueTotal {
    private(set) var tally: IssueTally = IssueTally()
    private var daily: DailyRecords = DailyRecords()
    private(set) var consumers: Set<String> = []
    private var evidence: Evidence = Evidence()

    var isSigned: Bool { evidence.isSigned }
    var lastSeen: Day? { evidence.affected.keys.max() }

    mutating func add(records: Int, segments: [String: Int] = [:], in key: CellKey) {
        tally.count += records
        daily.add(records, segments: segments, on: key.day)
        if let day = key.day { evidence.affected[day, default: 0] += records }
        guard let family = key.family else { return }
        evidence.recordFamilies.insert(family)
        evidence.environments.insert(key.environment ?? .production)
    }

    /// Adds records that may already be counted here for another issue, so only the larger count of each day is sure.
    mutating func addRecords(of other: IssueTotal) {
        for (day, records) in other.daily.byDay {
            let more = max(0, records - (daily.byDay[day] ?? 0))
            tally.count += more
            daily.add(more, segments: [:], on: day)
            if let day { evidence.affected[day, default: 0] += more }
        }
    }

    mutating func add(_ more: IssueTally, of found: IssueKey, in key: CellKey) {
        add(records: more.count, segments: more.segments, in: key)
        tally.customers.formUnion(more.customers)
        tally.examples = (tally.examples + more.examples).firstExamples
        tally.details.merge(more.details, uniquingKeysWith: +)
        tally.add(products: more.products)
        consumers.formUnion(found.consumers)
        evidence.isSigned = evidence.isSigned || found.isSigned
    }

    func finding(about subject: Finding.Subject, message: String, among counts: RecordCounts) -> Finding {
        let signed = counts.signed[subject.family] ?? 0
        let unsigned = counts.unsigned[subject.family] ?? 0
        // Anybody can write unsigned JSON. If most of the family came signed and without the issue, the store is not its cause.
        let hasOnlyUnsignedPeers =
            counts.daysWithoutSignatures[subject.family]?.isDisjoint(with: evidence.affected.keys) == false
        let isProbablyNotFromStore =
            subject.isAboutContents && !evidence.isSigned && !hasOnlyUnsignedPeers
            && signed >= max(tally.count, unsigned - tally.count)
        // The fields of forged records are not checked, so those records are left out of the denominator.
        let candidates = subject.isAboutContents ? counts.believableByFamily : counts.byFamily
        let peers = candidates.filter { subject.family == nil || evidence.recordFamilies.contains($0.key ?? "") }
            .values.reduce(into: DailyRecords()) { $0.add($1) }
        var finding = Finding(
            subject, severity: isProbablyNotFromStore ? .info : nil, count: tally.count,
            outOf: peers.byDay.values.reduce(0, +),
            message: message, firstSeen: evidence.affected.keys.min(), lastSeen: evidence.affected.keys.max(),
            examples: tally.examples)
        finding.evidence = evidence(among: peers, since: finding.firstSeen)
        finding.customers = tally.customers.estimate(among: tally.count)
        if case .fields(let paths) = tally.details.ranked.first?.key { finding.evidence.suspect = paths.first }
        finding.evidence.products = tally.products
        finding.breaks = consumers.sorted()
        if isProbablyNotFromStore {
            finding.notes.append("Only unsigned records show this; the others of the family came signed.")
        }
        return finding
    }

    private func evidence(among peers: DailyRecords, since firstSeen: Day?) -> Evidence {
        var evidence = evidence
        for (day, records) in peers.byDay {
            let share = Share(daily.byDay[day] ?? 0, of: records)
            if let day { evidence.days[day] = share }
            if let day, let firstSeen, day < firstSeen {
                evidence.before = share + (evidence.before ?? .zero)
                continue
            }
            evidence.after += share
            guard !daily.bySegment.isEmpty else { continue }
            for (segment, records) in peers.bySegment[day] ?? [:] {
                evidence.segments[segment, default: .zero] += Share(daily.bySegment[day]?[segment] ?? 0, of: records)
            }
        }
        return evidence
    }
}
