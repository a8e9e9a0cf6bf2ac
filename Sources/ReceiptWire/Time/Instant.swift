import Foundation

/// A moment, to the millisecond.
package struct Instant: BitwiseCopyable, Hashable, Comparable, Sendable, CustomStringConvertible, JSONConvertible {
    package static let millisecondsPerDay: Int64 = 86_400_000
    /// The years 0 to 9999, which RFC 3339 can spell.
    private static var spellable: ClosedRange<Int64> { -62_167_219_200_000...253_402_300_799_999 }

    /// Milliseconds since 1970.
    package let milliseconds: Int64

    /// A zone can carry the last day of 9999 into the next year. Such a time becomes the nearest one that can be written
    /// and read back.
    package init(milliseconds: Int64) {
        self.milliseconds = min(max(milliseconds, Self.spellable.lowerBound), Self.spellable.upperBound)
    }

    package init(_ date: Date) {
        let wanted = (date.timeIntervalSince1970 * 1000).rounded()
        self.init(milliseconds: wanted.isNaN ? 0 : Int64(min(max(wanted, -1e18), 1e18)))
    }

    /// Reads a count since 1970 in whichever unit, from seconds to nanoseconds, puts it after 1973 and before 5138.
    package init?(epoch: Double) {
        let scaled =
            switch epoch {
            case ...0: epoch
            case ..<1e11: epoch * 1000
            case ..<1e14: epoch
            case ..<1e17: epoch / 1000
            default: epoch / 1_000_000
            }
        guard scaled >= Double(Self.spellable.lowerBound), scaled < Double(Self.spellable.upperBound + 1) else {
            return nil
        }
        milliseconds = Int64(scaled < 0 ? scaled.rounded(.down) : scaled)
    }

    /// The same for a whole number. Nearly all are milliseconds, which need no scaling.
    package init?(wholeEpoch count: Int64) {
        guard (100_000_000_000..<100_000_000_000_000).contains(count) else {
            self.init(epoch: Double(count))
            return
        }
        self.init(milliseconds: count)
    }

    /// Reads a time in any spelling that a store uses, so that a changed spelling does not also hide the time.
    package init?(_ value: Value) {
        guard let instant = value.withSpan({ Instant($0, isNumber: value.kind == .number) }) else { return nil }
        self = instant
    }

    package init?(_ text: Span<UInt8>, isNumber: Bool) {
        if let whole = Int64(digits: text) {
            self.init(wholeEpoch: whole)
        } else if let date = DateText(text) {
            guard date.zone != .pacific else { return nil }
            self = date.instant
        } else {
            guard isNumber, let number = Double(text.text) else { return nil }
            self.init(epoch: number)
        }
    }

    /// Reads a date or an RFC 3339 time that somebody typed.
    package init?(written text: String) {
        guard let date = text.utf8Bytes.withSpan(DateText.init) else { return nil }
        self = date.instant
    }

    package var date: Date { Date(timeIntervalSince1970: Double(milliseconds) / 1000) }

    package var day: Day {
        let (days, rest) = milliseconds.quotientAndRemainder(dividingBy: Self.millisecondsPerDay)
        return Day(number: Int(rest < 0 ? days - 1 : days))
    }

    package func adding(days: Int = 0, seconds: Int = 0) -> Instant {
        Instant(milliseconds: milliseconds + Int64(days) * Self.millisecondsPerDay + Int64(seconds) * 1000)
    }

    private var millisecondOfDay: Int64 { milliseconds - day.start.milliseconds }

    /// In UTC, from 0 to 23.
    package var hour: Int { Int(millisecondOfDay / 3_600_000) }

    private var timeOfDay: String {
        let seconds = millisecondOfDay / 1000
        return [seconds / 3600, seconds / 60 % 60, seconds % 60].map { $0.zeroPadded(2) }.joined(separator: ":")
    }

    /// `2026-11-01T00:00:00.000Z`
    package var description: String { "\(day)T\(timeOfDay).\((millisecondOfDay % 1000).zeroPadded(3))Z" }

    /// `2026-11-01T00:00:00Z`
    package var toTheSecond: String { "\(day)T\(timeOfDay)Z" }

    /// `2026-11-01 00:00:00 Etc/GMT`
    package var inGMT: String { "\(day) \(timeOfDay) Etc/GMT" }

    /// `2026-10-31 17:00:00 America/Los_Angeles`, or nil on a machine that does not know the zone.
    package var inPacificTime: String? {
        guard let offset = PacificTime.secondsFromGMT(at: self) else { return nil }
        let local = adding(seconds: offset)
        return "\(local.day) \(local.timeOfDay) America/Los_Angeles"
    }

    package var json: JSON { .string(description) }

    package static func < (left: Instant, right: Instant) -> Bool { left.milliseconds < right.milliseconds }
}

extension JSON {
    /// Sets `name`, `name_ms` and `name_pst`, the three spellings in which Apple's older formats give each date.
    package mutating func setDateTriple(_ name: String, to instant: Instant) {
        self[name] = instant.inGMT.json
        self[name + "_ms"] = String(instant.milliseconds).json
        self[name + "_pst"] = instant.inPacificTime?.json
    }
}
