import Foundation
import ReceiptWire

/// Which comes first in a date such as 01/11/2026.
package enum DateOrder: String, CaseIterable, Sendable {
    case dayFirst = "dmy"
    case monthFirst = "mdy"
}

/// A time as databases, loggers and spreadsheets spell it. One without a zone is in UTC.
package struct ArrivalTime {
    /// What it is if the day comes first, and if the month does. They differ only for dates such as 01/11/2026.
    private let ifDayFirst: Instant?
    private let ifMonthFirst: Instant?

    /// Numbers outside these years are ids or amounts.
    private static let plausibleYears: ClosedRange<Int> = 2000...2099
    /// The day that spreadsheets count from, 1899-12-30, relative to 1970.
    private static let spreadsheetEpoch: Double = -25_569

    package init?(_ text: Bytes) {
        let readings: [Instant?]
        if let iso = text.withSpan(DateText.init), iso.zone != .pacific {
            readings = [iso.instant, iso.instant]
        } else if text.count <= 64, let instant = Self.instant(ofNumber: text.text) {
            readings = [instant, instant]
        } else if text.count <= 64, let written = WrittenTime(text.text) {
            readings = DateOrder.allCases.map(written.instant)
        } else {
            return nil
        }
        let plausible = readings.map { $0.flatMap { Self.plausibleYears.contains($0.day.components.year) ? $0 : nil } }
        ifDayFirst = plausible[0]
        ifMonthFirst = plausible[1]
        guard ifDayFirst != nil || ifMonthFirst != nil else { return nil }
    }

    package var isAmbiguous: Bool { provenOrder == nil && ifDayFirst != ifMonthFirst }

    /// The order, if only one of the two gives a date.
    package var provenOrder: DateOrder? { ifMonthFirst == nil ? .dayFirst : ifDayFirst == nil ? .monthFirst : nil }

    /// Nil if the date does not exist in that order, or if the order matters and is not known.
    package func instant(order: DateOrder?) -> Instant? {
        switch order ?? provenOrder {
        case .dayFirst: ifDayFirst
        case .monthFirst: ifMonthFirst
        case nil: isAmbiguous ? nil : ifDayFirst
        }
    }

    /// Reads `20261120`.
    static func compactDay(_ text: some StringProtocol) -> Day? {
        guard text.utf8.count == 8, let number = Int(text), plausibleYears.contains(number / 10_000) else { return nil }
        return Day(year: number / 10_000, month: number / 100 % 100, day: number % 100)
    }

    /// `20261120`, `20261120083000`, a spreadsheet's count of days, or a count since 1970.
    private static func instant(ofNumber text: String) -> Instant? {
        if text.utf8.count == 8 || text.utf8.count == 14, let day = compactDay(text.prefix(8)),
            let clock = Int("0" + text.dropFirst(8))
        {
            return day.start.adding(seconds: clock / 10_000 * 3600 + clock / 100 % 100 * 60 + clock % 100)
        }
        guard text.utf8.first?.isDigit == true, let number = Double(text) ?? Double(text.replacing(",", with: "."))
        else { return nil }
        return Instant(epoch: number < 100_000 ? ((number + spreadsheetEpoch) * 86_400).rounded() : number)
    }
}

/// A date in numbers or with a month's name, and perhaps a time of day and a zone.
private struct WrittenTime {
    private var numbers: [Substring] = []
    private var namedMonth: Int?
    private var secondOfDay: Int = 0
    private var zone: TimeZone? = .gmt
    /// Wherever dates have dots, the day comes first.
    private let hasDots: Bool

    private static let months: [String] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ]
    private static let weekdays: [String] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    private static let clock: NSRegularExpression? = try? NSRegularExpression(
        pattern:
            #"(?:[T:]|\b)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([AP]M\b)?\s*(?:GMT|UTC|Z)?\s*([+-]\d\d(?::?\d\d)?)?"#,
        options: .caseInsensitive)

    init?(_ text: String) {
        var date = text
        if let match = Self.clock?.firstMatch(in: text, range: NSRange(text.startIndex..., in: text)),
            let whole = Range(match.range, in: text)
        {
            let groups = (1...5).map { Range(match.range(at: $0), in: text).map { text[$0].lowercased() } ?? "" }
            let hour = Int(groups[0]) ?? 0
            let minute = Int(groups[1]) ?? 0
            let second = Int(groups[2]) ?? 0
            guard hour < 24, minute < 60, second <= 60 else { return nil }
            secondOfDay =
                (groups[3].isEmpty ? hour : hour % 12 + (groups[3] == "pm" ? 12 : 0)) * 3600 + minute * 60 + second
            if !groups[4].isEmpty { zone = TimeZone(identifier: "GMT" + groups[4]) }
            date.replaceSubrange(whole, with: " ")
        }
        hasDots = date.contains(".")
        // JavaScript ends a date with its zone's name in parentheses.
        for word in date.prefix(while: { $0 != "(" }).split(whereSeparator: { $0.isWhitespace || $0 == "," }) {
            guard add(word) else { return nil }
        }
        guard numbers.count == (namedMonth == nil ? 3 : 2), zone != nil else { return nil }
    }

    private mutating func add(_ word: Substring) -> Bool {
        if word.first?.isUppercase == true, word.contains("/"), let named = TimeZone(identifier: String(word)) {
            zone = named
            return true
        }
        for part in word.split(whereSeparator: "/.-".contains) {
            let stem = String(part.prefix(3)).lowercased()
            if part.utf8.allSatisfy(\.isDigit), part.count <= 4 {
                numbers.append(part)
            } else if let month = Self.months.firstIndex(of: stem) {
                namedMonth = month + 1
            } else if !Self.weekdays.contains(stem) {
                guard let abbreviated = TimeZone(abbreviation: String(part)) else { return false }
                zone = abbreviated
            }
        }
        return true
    }

    func instant(order: DateOrder) -> Instant? {
        var values = numbers.compactMap { Int($0) }
        let isYearFirst = numbers[0].count == 4
        let year = isYearFirst ? values.removeFirst() : values.removeLast()
        let isDayFirst = !isYearFirst && (hasDots || order == .dayFirst)
        let isMonthFirst = namedMonth == nil && !isDayFirst
        let month = namedMonth ?? values[isMonthFirst ? 0 : 1]
        let day = values[isMonthFirst ? 1 : 0]
        guard
            let wallClock = Day(year: year < 100 ? 2000 + year : year, month: month, day: day)?.start.adding(
                seconds: secondOfDay)
        else { return nil }
        return wallClock.adding(seconds: -(zone?.secondsFromGMT(for: wallClock.date) ?? 0))
    }
}
