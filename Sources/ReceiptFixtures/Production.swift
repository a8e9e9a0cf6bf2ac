import ReceiptProfile
import ReceiptWire

/// A profile's cells, divided by whether they say what the store sends today.
struct Production {
    /// Why records do not count. Each completes "so many records …".
    enum Exclusion: String, CaseIterable {
        case unknown = "of no known family"
        case badlySigned = "with an invalid or untrusted signature"
        case foreign = "of other apps"
        case stale = "signed long before they arrived"
        case test = "from the sandbox or Xcode"
        case old = "of earlier days"
    }

    /// Older production is noted even without `--max-age`, which is checked elsewhere and fails the run.
    private static let daysUntilDoubtful: Int = 30

    private(set) var recent: [CellKey: Cell] = [:]
    /// Those that would count but for their age.
    private(set) var earlier: [CellKey: Cell] = [:]
    private var excluded: [Exclusion: [String?: Int]] = [:]
    private let today: Day

    init(of profile: Profile, recentDays: Int, today: Day) {
        self.today = today
        let production = profile.production
        let cells = production.cells
        let start = production.newestDay(today: today)?.advanced(by: 1 - recentDays)
        for (key, cell) in profile.cells {
            let isOld = key.day.flatMap { day in start.map { day < $0 } } ?? false
            if cells[key] != nil, isOld { earlier[key] = cell }
            guard let exclusion = isOld ? .old : cells[key] == nil ? Self.exclusion(of: key) : nil else {
                recent[key] = cell
                continue
            }
            excluded[exclusion, default: [:]][key.family, default: 0] += cell.records - (cell.verdicts[.empty] ?? 0)
        }
    }

    private static func exclusion(of key: CellKey) -> Exclusion {
        if key.family == nil { return .unknown }
        if key.environment == .xcode { return .test }
        if key.signature?.isBelievable == false { return .badlySigned }
        return key.isForeign ? .foreign : key.isStale ? .stale : .test
    }

    var period: ClosedRange<Day>? {
        let days = recent.keys.compactMap(\.day)
        return days.min().flatMap { first in days.max().map { first...$0 } }
    }

    private var count: Int { recent.values.reduce(0) { $0 + $1.records } }
    private func count(_ exclusion: Exclusion) -> Int { excluded[exclusion]?.values.reduce(0, +) ?? 0 }

    var summary: String {
        let left = Exclusion.allCases.filter { count($0) > 0 }.map { "\(count($0).grouped) \($0.rawValue)" }
        return "Compared with \(count.counting("record")) of production"
            + (period.map { ", \($0.lowerBound) to \($0.upperBound)" } ?? "")
            + (left.isEmpty ? "." : "; left out \(left.listed("and")).")
    }

    /// What would make any figure mislead. Some forgery is routine, but a majority is a mistake in the setup.
    func problems(comparing families: Set<String>) -> [String] {
        var problems = (excluded[.badlySigned] ?? [:]).compactMap { family, forged -> String? in
            guard let family, families.isEmpty || families.contains(family) else { return nil }
            let believed = recent.filter { $0.key.family == family }.values.reduce(0) { $0 + $1.records }
            return forged > believed
                ? "most of production's \(family) records are not validly signed; is --trust missing?" : nil
        }.sorted()
        if families.isEmpty, count(.unknown) > count {
            problems.append("most of production's records are of no known family; scan says why")
        }
        return problems
    }

    var unjudged: [String] {
        let isCut = recent.values.contains { $0.overflow[.shapes] != nil || $0.overflow[.issues] != nil }
        let end = period.flatMap { $0.upperBound.distance(to: today) > Self.daysUntilDoubtful ? $0.upperBound : nil }
        return [
            isCut ? "all of production, whose profile holds only part of its shapes" : nil,
            end.map { "what production has sent since \($0)" },
        ].compactMap(\.self)
    }
}
