/// A calendar day in UTC.
package struct Day: Hashable, Strideable, Sendable, CustomStringConvertible, JSONConvertible {
    /// Days since 1970-01-01.
    package let number: Int

    package init(number: Int) { self.number = number }

    /// Fails for a date that is not in the Gregorian calendar.
    @inline(__always)
    package init?(year: Int, month: Int, day: Int) {
        guard (0...9999).contains(year), (1...12).contains(month), day >= 1 else { return nil }
        let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        guard day <= (month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2) else { return nil }
        // With years that start in March the leap day comes last. One 400-year era is added to stay positive.
        let shiftedYear = UInt32(truncatingIfNeeded: month > 2 ? year : year - 1) &+ 400
        let monthFromMarch = UInt32(truncatingIfNeeded: month > 2 ? month - 3 : month + 9)
        let leapDays = shiftedYear / 4 &- shiftedYear / 100 &+ shiftedYear / 400
        let daysBeforeMonth = shiftedYear &* 365 &+ leapDays &+ (153 &* monthFromMarch &+ 2) / 5
        number = Int(daysBeforeMonth) + day - 1 - Self.daysInEra - Self.daysFromYearZero
    }

    /// Reads `2026-11-20`.
    package init?(_ text: String) {
        guard text.utf8.count == 10, let date = text.utf8Bytes.withSpan(DateText.init) else { return nil }
        self = date.instant.day
    }

    private static let daysInEra: Int = 146_097
    private static let daysFromYearZero: Int = 719_468

    package var components: (year: Int, month: Int, day: Int) {
        let (era, dayOfEra) = (number + Self.daysFromYearZero + Self.daysInEra)
            .quotientAndRemainder(dividingBy: Self.daysInEra)
        let yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / 146_096) / 365
        let dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100)
        let monthFromMarch = (5 * dayOfYear + 2) / 153
        let month = (monthFromMarch + 2) % 12 + 1
        return (
            (era - 1) * 400 + yearOfEra + (month <= 2 ? 1 : 0), month, dayOfYear - (153 * monthFromMarch + 2) / 5 + 1
        )
    }

    package var start: Instant { Instant(milliseconds: Int64(number) * Instant.millisecondsPerDay) }

    package var description: String {
        let (year, month, day) = components
        return "\(year.zeroPadded(4))-\(month.zeroPadded(2))-\(day.zeroPadded(2))"
    }

    package var json: JSON { .string(description) }

    package func advanced(by days: Int) -> Day { Day(number: number + days) }
    package func distance(to other: Day) -> Int { other.number - number }
    package static func == (left: Day, right: Day) -> Bool { left.number == right.number }
    package static func < (left: Day, right: Day) -> Bool { left.number < right.number }
}

extension BinaryInteger {
    func zeroPadded(_ width: Int) -> String { String(self).rightAligned(to: width, with: "0") }
}
