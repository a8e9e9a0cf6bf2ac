import ReceiptProfile
import ReceiptWire

/// How much came on each day.
struct Arrivals {
    struct OneDay {
        var records: Int = 0
        var customers: Customers = Customers()
        fileprivate var hours: [Int] = []

        /// Nil unless every record had a time of day.
        var recordsByHour: [Int]? {
            hours.reduce(0, +) == records ? hours.nonEmpty ?? Array(repeating: 0, count: 24) : nil
        }
        var customerCount: Int { min(records, customers.estimate) }
        var isIdentified: Bool { customers.unidentifiedRecords * 2 <= records }
    }

    private(set) var days: [Day: OneDay] = [:]

    init(_ profile: Profile) {
        for (key, cell) in profile.cells {
            guard let day = key.day else { continue }
            days[day, default: OneDay()].records += cell.records
            days[day]?.customers.formUnion(cell.customers)
            days[day]?.hours.add(cell.hours)
        }
    }

    subscript(day: Day) -> OneDay { days[day] ?? OneDay() }

    func removing(days unwanted: Set<Day>) -> Arrivals {
        var rest = self
        rest.days = days.filter { !unwanted.contains($0.key) }
        return rest
    }

    /// The hour in which the last record of a day came.
    func lastHour(of day: Day) -> Int? { self[day].recordsByHour?.lastIndex { $0 > 0 } }

    /// An export may end in the middle of a day. It did if the hours after its last record usually hold a tenth or more.
    ///
    /// - Returns: The first of those hours, and how many records they usually hold.
    func earlyEnd(of day: Day) -> (hour: Int, usualRecords: Int)? {
        guard let lastHour = lastHour(of: day) else { return nil }
        let earlier = (1...2 * StepSearch.week).compactMap { days[day.advanced(by: -$0)]?.recordsByHour }
        let usual = earlier.reduce(into: [Int]()) { $0.add($1) }
        let missed = usual.dropFirst(lastHour + 1).reduce(0, +)
        return missed * 10 >= max(1, usual.reduce(0, +)) ? (lastHour + 1, missed / earlier.count) : nil
    }
}

extension [Double] {
    var mean: Double { isEmpty ? 0 : reduce(0, +) / Double(count) }

    /// The mean of the middle half, which neither a campaign nor an outage of a few days moves.
    var typical: Double { Array(sorted().dropFirst(count / 4).dropLast(count / 4)).mean }
}
