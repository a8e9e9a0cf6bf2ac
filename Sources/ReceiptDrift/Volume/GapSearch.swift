import Foundation
import ReceiptFindings
import ReceiptWire

/// Hours or days in which nothing came, though something usually does.
struct Gap {
    /// In hours since 1970.
    let hours: Range<Int>
    /// The day on which there was enough evidence.
    let noticed: Day
    /// About how many records and customers usually come in that time.
    let records: Double
    let customers: Double
    /// Whether records have come at their usual pace since.
    var hasEnded: Bool = true

    var days: ClosedRange<Day> { Day(number: hours.lowerBound / 24)...Day(number: (hours.upperBound - 1) / 24) }
}

/// Finds the gaps of the latest days. Older ones are long resolved.
struct GapSearch {
    private static let daysSearched: Int = 35
    private static let daysCompared: Int = 28
    /// Any stretch of hours could be empty, so this is above the bar for a share.
    private static let leastEvidence: Double = 28

    private let arrivals: Arrivals
    private let searched: ClosedRange<Day>
    /// The records of each hour, on the days on which the export ran and all records had a time.
    private let hours: [Int: Double]

    /// - Parameters:
    ///   - arrivals: What is searched.
    ///   - export: All records, which show on which days the export ran, and how far into the newest.
    ///   - newest: The newest day.
    init(_ arrivals: Arrivals, within export: Arrivals, newest: Day) {
        self.arrivals = arrivals
        searched = newest.advanced(by: 1 - Self.daysSearched)...newest
        let first = max(
            arrivals.days.keys.min() ?? newest, searched.lowerBound.advanced(by: -Self.daysCompared), Day(number: 0))
        var hours: [Int: Double] = [:]
        for day in export.days.keys where day >= first && day <= newest {
            let known = day == newest ? export.lastHour(of: day).map { $0 + 1 } ?? 24 : 24
            for (hour, records) in (arrivals[day].recordsByHour ?? []).prefix(known).enumerated() {
                hours[day.number * 24 + hour] = Double(records)
            }
        }
        self.hours = hours
    }

    /// Days without any record, between two that have some.
    var missingDays: [Gap] {
        guard let first = arrivals.days.keys.min() else { return [] }
        let present = arrivals.days.keys.filter { $0 <= searched.upperBound }.sorted()
        return zip(present, present.dropFirst()).compactMap { before, after in
            guard before.distance(to: after) > 1, searched.contains(after) else { return nil }
            let earlier = max(first, before.advanced(by: 1 - Self.daysCompared))...before
            guard earlier.count >= StepSearch.week else { return nil }
            let missing = before.advanced(by: 1)..<after
            let usual = UsualVolume(earlier.map { ($0, Double(arrivals[$0].customerCount)) })
            let customers = missing.map(usual.expected).reduce(0, +)
            guard usual.evidence(of: 0, against: customers) >= Share.significantG else { return nil }
            let records = missing.map(UsualVolume(earlier.map { ($0, Double(arrivals[$0].records)) }).expected).reduce(
                0, +)
            return Gap(
                hours: missing.lowerBound.number * 24..<after.number * 24, noticed: after, records: records,
                customers: customers)
        }
    }

    var emptyHours: [Gap] {
        var gaps: [Gap] = []
        var usual: UsualHours?
        var start: Int?
        let all = searched.lowerBound.number * 24...(searched.upperBound.number + 1) * 24
        for hour in all where hour >= 0 {
            if start == nil, usual?.day.number != hour / 24 { usual = usualHours(before: Day(number: hour / 24)) }
            // A few stragglers do not end a gap.
            let isEmpty =
                hours[hour].flatMap { records in usual.map { records <= $0.customers(inHour: hour % 24) / 20 } }
                ?? false
            if isEmpty { start = start ?? hour }
            guard !isEmpty, let first = start, let known = usual else { continue }
            if let gap = gap(in: first..<hour, by: known) { gaps.append(gap) }
            start = nil
        }
        return gaps
    }

    private func gap(in run: Range<Int>, by usual: UsualHours) -> Gap? {
        // It is noticed on its first day if that is enough, so that a longer gap keeps its date.
        let ends = [min(run.upperBound, (run.lowerBound / 24 + 1) * 24), min(run.upperBound, run.lowerBound + 24)]
        let pace = min(
            pace(in: run.lowerBound - 12..<run.lowerBound, by: usual),
            pace(in: run.lowerBound - 72..<run.lowerBound, by: usual))
        guard let end = ends.first(where: { pace * usual.evidence(ofEmpty: run.lowerBound..<$0) >= Self.leastEvidence })
        else {
            return nil
        }
        let customers = run.reduce(0) { $0 + usual.customers(inHour: $1 % 24) }
        return Gap(
            hours: run, noticed: Day(number: (end - 1) / 24), records: customers * usual.recordsPerCustomer,
            customers: customers,
            hasEnded: hours[run.upperBound] != nil
                && self.pace(in: run.upperBound..<run.upperBound + 12, by: usual) > 0.5)
    }

    /// Less than 1 if some hours were clearly weak. An empty stretch after them is less of a surprise.
    private func pace(in stretch: Range<Int>, by usual: UsualHours) -> Double {
        let known = stretch.filter { hours[$0] != nil }
        let came = known.reduce(0) { $0 + (hours[$1] ?? 0) } / usual.recordsPerCustomer
        let expected = known.reduce(0) { $0 + usual.customers(inHour: $1 % 24) }
        return min(1, (came + 2 * came.squareRoot() + 1) / max(1, expected))
    }

    private func usualHours(before day: Day) -> UsualHours? {
        let earlier = (1...Self.daysCompared).map { day.advanced(by: -$0) }.filter { hours[$0.number * 24 + 23] != nil }
        guard earlier.count >= StepSearch.week else { return nil }
        let ratios = earlier.map { Double(max(1, arrivals[$0].records)) / Double(max(1, arrivals[$0].customerCount)) }
        return UsualHours(
            day: day, earlier: earlier.map { ($0, ($0.number * 24..<($0.number + 1) * 24).map { hours[$0] ?? 0 }) },
            recordsPerCustomer: ratios.typical)
    }
}
