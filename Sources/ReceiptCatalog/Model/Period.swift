import ReceiptWire

/// The length of a subscription.
package struct Period: Sendable, CustomStringConvertible, JSONConvertible {
    private var months: Int = 0
    private var days: Int = 0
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

    func isSame(as other: Period) -> Bool {
        (months, days) == (other.months, other.days) || isAbout(other) || other.isAbout(self)
    }

    private func isAbout(_ exact: Period) -> Bool {
        isRough && exact.days == 0 && (30 * exact.months...(61 * exact.months + 1) / 2).contains(days)
    }

    package var json: JSON { description.json }
}
