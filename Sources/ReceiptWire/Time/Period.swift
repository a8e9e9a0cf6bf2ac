/// A length of time on the calendar, such as that of a subscription.
package struct Period: Sendable, CustomStringConvertible, JSONConvertible {
    fileprivate var months: Int = 0
    fileprivate var days: Int = 0
    /// Given as a count of days by a server, for which 30 is a month. `P30D` is not one.
    private var isRough: Bool = false
    /// ISO 8601, as the source wrote it if it did.
    package private(set) var description: String

    private static let words: [String: String] = [
        "daily": "1day", "weekly": "1week", "monthly": "1month", "bimonthly": "2months", "quarterly": "3months",
        "semiannual": "6months", "semiannually": "6months", "halfyearly": "6months", "yearly": "1year",
        "annual": "1year",
        "annually": "1year", "day": "1day", "week": "1week", "month": "1month", "year": "1year",
    ]
    private static let numerals: [String: String] = ["one": "1", "two": "2", "three": "3", "six": "6", "twelve": "12"]

    package static let week: Period = Period(months: 0, days: 7, description: "P1W")
    package static let month: Period = Period(months: 1, days: 0, description: "P1M")
    package static let year: Period = Period(months: 12, days: 0, description: "P1Y")

    private init(months: Int, days: Int, description: String) {
        self.months = months
        self.days = days
        self.description = description
    }

    /// Reads `P1M`, `1 month`, `ONE_MONTH`, `monthly`, and `30` or `30 days`.
    package init?(_ text: String) {
        let lowered = text.lowercased().split { " _-\u{A0}".contains($0) }.map {
            Self.numerals[String($0)] ?? String($0)
        }.joined()
        var rest = (Self.words[lowered] ?? (lowered.hasSuffix(".0") ? String(lowered.dropLast(2)) : lowered))[...]
        let isISO = rest.first == "p"
        rest = rest.dropFirst(isISO ? 1 : 0)
        description = "P"
        repeat {
            let digits = rest.prefix(while: \.isNumber)
            let unit = rest.dropFirst(digits.count).prefix(while: \.isLetter)
            guard let count = UInt16(digits).map(Int.init), !(isISO && unit.count != 1) else { return nil }
            switch unit {
            case "", "d", "day", "days": days += count
            case "w", "wk", "week", "weeks": days += 7 * count
            case "m", "mo", "mon", "mons", "month", "months": months += count
            case "y", "yr", "year", "years": months += 12 * count
            default: return nil
            }
            description += "\(count)\((unit.first ?? "d").uppercased())"
            rest = rest.dropFirst(digits.count + unit.count)
        } while !rest.isEmpty
        isRough = !isISO && description.hasSuffix("D") && months == 0
    }

    package var isEmpty: Bool { months == 0 && days == 0 }

    /// So many of this period in a row.
    package func repeated(_ count: Int) -> Period {
        guard count != 1 else { return self }
        let (months, days) = (months * count, days * count)
        let text = "P" + (months > 0 ? "\(months)M" : "") + (days > 0 || months == 0 ? "\(days)D" : "")
        return Period(months: months, days: days, description: text)
    }

    package func isSame(as other: Period) -> Bool {
        (months, days) == (other.months, other.days) || isAbout(other) || other.isAbout(self)
    }

    private func isAbout(_ exact: Period) -> Bool {
        isRough && exact.days == 0 && (30 * exact.months...(61 * exact.months + 1) / 2).contains(days)
    }

    package var json: JSON { description.json }
}

extension Instant {
    /// A month after the 31st of January is the last day of February. The year stays between 0 and 9999.
    package func adding(_ period: Period, times: Int = 1) -> Instant {
        let (year, month, dayOfMonth) = day.components
        let target = min(max(year * 12 + month - 1 + period.months * times, 0), 9999 * 12)
        let landing = (0...3).lazy.compactMap { Day(year: target / 12, month: target % 12 + 1, day: dayOfMonth - $0) }
            .first
        return adding(days: day.distance(to: landing ?? day) + period.days * times)
    }
}
