import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// One family's own count against its own usual days.
struct FamilyVolume {
    /// With fewer customers a day, a fall to half takes weeks to show.
    private static let leastCustomers: Double = 15

    private let family: Family
    private let arrivals: Arrivals
    private let search: (FallSearch.Depth) -> FallSearch
    private let days: [Day]
    /// Of customers if `countsCustomers`, and otherwise of records.
    private let counts: [UsualVolume.Count]
    private let countsCustomers: Bool
    /// A document may be handed in days after it was signed. So by the signing day, the latest days always look weak.
    private let canSlump: Bool
    /// The other families to which its customers could have moved.
    private let peers: [String: Arrivals]

    /// `days` are the whole days on which the export ran.
    init(
        _ family: Family, arrivals: Arrivals, clock: CellKey.Clock?, on days: [Day], peers: [String: Arrivals],
        export: Arrivals
    ) {
        // Days of format 1 know only records, so those are counted until such days have left the baseline.
        let identified = days.reversed().prefix { arrivals[$0].isIdentified }
        let countsCustomers =
            identified.count == days.count
            || identified.count { arrivals[$0].records > 0 } > StepSearch.longestBaseline + FallSearch.daysUntilUsual
        let days = countsCustomers ? Array(days.suffix(identified.count)) : days
        let counts = days.map {
            (day: $0, count: Double(countsCustomers ? arrivals[$0].customerCount : arrivals[$0].records))
        }
        let records = days.map { Double(arrivals[$0].records) }
        let others = days.map { Double(export[$0].records - arrivals[$0].records) }
        search = { FallSearch(days: counts, records: records, others: others, depth: $0) }
        canSlump = clock != .signing || family.isNotification
        self.family = family
        self.arrivals = arrivals
        self.days = days
        self.counts = counts
        self.countsCustomers = countsCustomers
        self.peers = peers
    }

    var unjudged: String? {
        guard days.count > StepSearch.week else { return nil }
        guard canSlump else {
            return "the volume of \(family.name): its records have no arrival time; give --time-column"
        }
        guard days.count > 2 * StepSearch.week else {
            return "the volume of \(family.name): only \(days.count.counting("day"))"
        }
        let level = UsualVolume(counts.suffix(StepSearch.longestBaseline)).level
        guard level < Self.leastCustomers,
            level > 0 || days.suffix(StepSearch.longestBaseline).contains(where: { arrivals[$0].records > 0 })
        else { return nil }
        return
            "the volume of \(family.name): with about \(max(1, Int(level.rounded())).counting("customer")) a day, only a long stop would show"
    }

    func findings(newestDay: Day) -> [Finding] {
        let stop = search(.stop).latestFall
        var slump = canSlump ? search(.slump).latestFall : nil
        // A slow move never falls below its own weakest days, and is worth a note all the same.
        if canSlump, slump == nil, let decline = search(.decline).latestFall,
            migration(in: decline).evidence >= Migration.clearEvidence
        {
            slump = decline
        }
        if let stop, let both = slump, both.positions.overlaps(stop.positions), both.noticed >= stop.noticed {
            slump = nil
        }
        return [
            stop.map { finding(.wentSilent, for: $0, newestDay: newestDay) },
            slump.map { finding(.volumeChanged, for: $0, newestDay: newestDay) },
        ].compactMap(\.self)
    }

    private func migration(in fall: Fall) -> Migration {
        let window = fall.positions.prefix(FallSearch.daysUntilUsual)
        return Migration(
            loss: window.reduce(0) { $0 + fall.usual.expected(on: counts[$1].day) - counts[$1].count },
            on: window.map { days[$0] },
            after: fall.baseline.map { days[$0] }, to: peers, countsCustomers: countsCustomers)
    }

    /// A move is what to expect of a legacy family, so there it takes evidence to call a fall a fault. Phones update
    /// over weeks, so it takes less if the family stops overnight.
    private func isMove(_ migration: Migration, in fall: Fall, isStop: Bool) -> Bool {
        guard family.isLegacy else { return migration.evidence >= Migration.clearEvidence }
        let lastDays = fall.baseline.suffix(3).map { counts[$0].count }
        let isOvernight = isStop && lastDays.mean >= 0.7 * fall.usual.level
        return migration.evidence > -Migration.clearEvidence / (isOvernight ? 3 : 1)
    }

    private func finding(_ kind: Finding.Kind, for fall: Fall, newestDay: Day) -> Finding {
        let usual = UsualVolume(fall.baseline.map { (days[$0], Double(arrivals[days[$0]].records)) })
        let fallen = days[fall.positions]
        let expected = fallen.map(usual.expected)
        let records = fallen.map { Double(arrivals[$0].records) }
        let missing = zip(expected, records).map { max(0, Int(($0 - $1).rounded())) }
        let figures =
            "about \(Int(expected.mean.rounded()).counting("record")) a day were usual, and \(Int(records.mean.rounded()).grouped) a day came"
        let migration = migration(in: fall)
        let isMove = isMove(migration, in: fall, isStop: kind == .wentSilent)
        let message =
            if isMove, migration.evidence > 0, let successor = migration.successor {
                "Customers are moving from \(family.name) to \(successor): \(figures)."
            } else {
                "\(family.name) \(kind == .wentSilent ? "has stopped coming" : "has fewer records"): \(figures)."
            }
        var finding = Finding(
            Finding.Subject(kind, family: family.name), severity: isMove ? .info : .warning,
            count: missing.reduce(0, +),
            outOf: Int(expected.reduce(0, +).rounded()), message: message, firstSeen: fallen.first,
            lastSeen: fallen.last)
        if isMove, migration.evidence < Migration.clearEvidence {
            finding.notes = ["The other formats vary too much to tell yet whether these customers have moved to them."]
        }
        finding.noticed = days[fall.noticed]
        finding.evidence.isFall = true
        finding.evidence.affected = Dictionary(uniqueKeysWithValues: zip(fallen, missing))
        finding.evidence.environments = [.production]
        finding.evidence.recordFamilies = [family.name]
        finding.evidence.chart = Evidence.Chart(recordsOf: family.name, arrivals, on: days)
        if countsCustomers, usual.level > 0 {
            finding.customers = Int(Double(finding.count) * fall.usual.level / usual.level)
        }
        let episode = Episode(
            began: days[fall.positions.lowerBound], noticed: days[fall.noticed], isOver: fall.isOver,
            isRepeat: fall.isRepeat)
        finding.state = episode.state(on: newestDay, given: finding.evidence)
        return finding
    }
}

extension Evidence.Chart {
    init(recordsOf name: String, _ arrivals: Arrivals, on days: some Sequence<Day>) {
        let values = days.reduce(into: [:]) { $0[$1] = Double(arrivals[$1].records) }
        self.init(title: "Records of \(name)", values: values) { Int($0).grouped }
    }
}
