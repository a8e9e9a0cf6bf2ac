import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// How much production sends: each family against its own usual days and hours, and never as a share of all records.
struct Volume {
    /// A gap is over as soon as it is seen. It stays open for so many days, so that a weekend does not hide it.
    private static let daysOpen: Int = 3
    /// A small app's day often ends early by chance.
    private static let leastMissedRecords: Int = 20

    private(set) var findings: [Finding] = []
    private(set) var unjudged: [String] = []
    private let production: Profile
    private let export: Arrivals
    private let schemas: SchemaSet

    init(of profile: Profile, schemas: SchemaSet, today: Day) {
        production = profile.keeping { $0.isBelievable && $0.isProduction }.withoutStrayUnsignedRecords
        export = Arrivals(production)
        self.schemas = schemas
        // A record of tomorrow, from a clock that is ahead, does not make today a whole day.
        guard let newest = production.days.filter({ $0 <= today }).max() ?? production.newestDay(today: today) else {
            return
        }
        let earlyEnd = newest < today ? export.earlyEnd(of: newest) : nil
        let isNewestWhole = newest < today && earlyEnd == nil
        if let earlyEnd, earlyEnd.usualRecords >= Self.leastMissedRecords {
            unjudged.append("the volume of \(newest): its records end before \(Self.time(ofHour: earlyEnd.hour)) UTC")
        }
        addFalls(
            on: export.days.keys.filter { $0 < newest || ($0 == newest && isNewestWhole) }.sorted(), newest: newest)
        addGaps(newest: newest)
    }

    /// Errors that stop coming are good news.
    private var families: [Family] {
        Set(production.cells.keys.compactMap(\.family)).sorted().compactMap { schemas[$0] }.filter { !$0.isError }
    }

    private mutating func addFalls(on wholeDays: [Day], newest: Day) {
        let byFamily = families.map { family in
            (family: family, profile: production.keeping { $0.family == family.name })
        }
        let arrivals = Dictionary(uniqueKeysWithValues: byFamily.map { ($0.name, Arrivals($1)) })
        for (family, profile) in byFamily {
            let peers = arrivals.filter { name, _ in
                name != family.name
                    && schemas[name].map { $0.store == family.store && $0.isNotification == family.isNotification }
                        == true
            }
            for clock in Set(profile.cells.keys.compactMap(\.clock)) {
                let own = Arrivals(profile.keeping { $0.clock == clock })
                guard let first = own.days.keys.min() else { continue }
                // A day on which the family mostly came by another clock says nothing of this one.
                let days = wholeDays.filter {
                    $0 >= first && own[$0].records * 2 >= arrivals[family.name]?[$0].records ?? 0
                }
                let volume = FamilyVolume(family, arrivals: own, clock: clock, on: days, peers: peers, export: export)
                findings += volume.findings(newestDay: newest)
                if days.last == wholeDays.last, let reason = volume.unjudged { unjudged.append(reason) }
            }
        }
    }

    private mutating func addGaps(newest: Day) {
        func add(_ gaps: [Gap], _ subject: Finding.Subject, of name: String, in arrivals: Arrivals) {
            guard let gap = gaps.last else { return }
            var latest = finding(subject, for: gap, of: name, in: arrivals, newest: newest, isRepeat: gaps.count > 1)
            latest.notes = gaps.dropLast().filter { Self.isOpen($0, on: newest) }.map {
                "None came \(Self.stretch(of: $0, in: subject)) either."
            }
            findings.append(latest)
        }
        func addEmptyHours(_ subject: Finding.Subject, of name: String, where isIncluded: (Family) -> Bool) {
            // Only a notification is signed when it is sent.
            let arrivals = Arrivals(
                production.keeping { key in
                    guard let family = key.family.flatMap({ schemas[$0] }), isIncluded(family) else { return false }
                    return key.clock == .arrival || (key.clock == .signing && family.isNotification)
                })
            // The days of another clock are not silent.
            let dated = Set(
                production.cells.keys.filter { $0.family.flatMap { schemas[$0] }.map(isIncluded) == true }.compactMap(
                    \.day))
            let search = GapSearch(
                arrivals, within: export.removing(days: dated.subtracting(arrivals.days.keys)), newest: newest)
            // A legacy format that stops for good may have been left for another, which takes days to tell.
            let mayBeLeft = subject.family.flatMap { schemas[$0] }?.isLegacy == true
            add(search.emptyHours.filter { $0.hasEnded || !mayBeLeft }, subject, of: name, in: arrivals)
        }

        add(
            GapSearch(export, within: export, newest: newest).missingDays, Finding.Subject(.gap, value: "days"),
            of: "production", in: export)
        let families = families
        if families.count > 1 { addEmptyHours(Finding.Subject(.gap, value: "hours"), of: "production") { _ in true } }
        // The stores' notifications often share an endpoint, and together they show a short gap.
        if families.count(where: \.isNotification) > 1 {
            addEmptyHours(
                Finding.Subject(.gap, value: "notifications"), of: "any store's notifications", where: \.isNotification)
        }
        for family in families {
            addEmptyHours(Finding.Subject(.gap, family: family.name, value: "hours"), of: family.name) { $0 === family }
        }
    }

    private static func isOpen(_ gap: Gap, on day: Day) -> Bool { gap.days.upperBound.distance(to: day) <= daysOpen }

    private static func time(ofHour hour: Int) -> String { "\(String(hour).rightAligned(to: 2, with: "0")):00" }

    private static func stretch(of gap: Gap, in subject: Finding.Subject) -> String {
        func moment(_ hour: Int) -> String { "\(Day(number: hour / 24)) \(time(ofHour: hour % 24))" }
        guard subject.value == "days" else {
            return "from \(moment(gap.hours.lowerBound)) to \(moment(gap.hours.upperBound)) UTC"
        }
        return gap.days.count == 1
            ? "on \(gap.days.lowerBound)" : "from \(gap.days.lowerBound) to \(gap.days.upperBound)"
    }

    private func finding(
        _ subject: Finding.Subject, for gap: Gap, of name: String, in arrivals: Arrivals, newest: Day, isRepeat: Bool
    ) -> Finding {
        let days = gap.days
        let stretch = Self.stretch(of: gap, in: subject)
        let records = Int(gap.records.rounded())
        var finding = Finding(
            subject, count: records, outOf: records,
            message: "No record of \(name) came \(stretch). About \(records.grouped) usually do.",
            firstSeen: days.lowerBound,
            lastSeen: days.upperBound)
        finding.noticed = gap.noticed
        finding.customers = arrivals[days.lowerBound.advanced(by: -1)].isIdentified ? Int(gap.customers.rounded()) : nil
        finding.evidence.affected = [days.lowerBound: records]
        finding.evidence.environments = [.production]
        finding.evidence.chart = Evidence.Chart(
            recordsOf: name, arrivals, on: max(arrivals.days.keys.min() ?? newest, newest.advanced(by: -365))...newest)
        let isOver = !Self.isOpen(gap, on: newest)
        finding.state = Episode(began: days.lowerBound, noticed: gap.noticed, isOver: isOver, isRepeat: isRepeat).state(
            on: newest, given: finding.evidence)
        return finding
    }
}
