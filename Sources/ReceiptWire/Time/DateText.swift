/// A date in the ISO 8601 manner, with the details of how it was spelled.
///
///     date = YYYY-MM-DD [ ("T" | " ") hh:mm:ss [ "." digits ] [ zone ] ]
///     zone = "Z" | ("+" | "-") hh [ [":"] mm ] | " Etc/GMT" | " America/Los_Angeles"
package struct DateText {
    package enum Zone: Sendable {
        case unstated, zulu, offset, gmt
        /// `instant` is then the wall-clock time read as UTC. Every such date has a twin in GMT.
        case pacific
    }

    package private(set) var instant: Instant
    package private(set) var zone: Zone = .unstated
    package private(set) var hasFraction: Bool = false
    package private(set) var isSeparatedByT: Bool = false

    package init?(_ text: Span<UInt8>) {
        guard text.count >= 10, let (year, month, dayOfMonth) = Self.threePairs(text, at: 2, separatedBy: .minus),
            let century = Self.twoDigits(text, at: 0),
            let day = Day(year: century * 100 + year, month: month, day: dayOfMonth)
        else { return nil }
        instant = day.start
        if text.count == 10 { return }

        isSeparatedByT = text[10] == UInt8(ascii: "T")
        guard text.count >= 19, isSeparatedByT || text[10] == .space,
            let (hour, minute, second) = Self.threePairs(text, at: 11, separatedBy: .colon), hour < 24, minute < 60,
            second <= 60
        else { return nil }
        var milliseconds = (hour * 3600 + minute * 60 + second) * 1000

        var position = 19
        hasFraction = text.count > 20 && text[19] == .dot && text[20].isDigit
        if hasFraction {
            position = 20
            var weight = 100
            while position < text.count, text[position].isDigit {
                milliseconds += weight * Int(text[position] - .digitZero)
                weight /= 10
                position += 1
            }
        }
        guard let (zone, minutesEast) = Self.zone(text.extracting(position..<text.count)) else { return nil }
        self.zone = zone
        instant = Instant(milliseconds: instant.milliseconds + Int64(milliseconds - minutesEast * 60_000))
    }

    @inline(__always)
    private static func zone(_ text: Span<UInt8>) -> (Zone, minutesEast: Int)? {
        guard !text.isEmpty else { return (.unstated, 0) }
        if text.count == 1, text[0] == UInt8(ascii: "Z") { return (.zulu, 0) }
        if text.spells(" Etc/GMT") { return (.gmt, 0) }
        if text.spells(" America/Los_Angeles") { return (.pacific, 0) }
        guard text[0] == .plus || text[0] == .minus, let hours = twoDigits(text, at: 1), hours < 24 else { return nil }
        let minutes: Int? =
            switch text.count {
            case 3: 0
            case 5: twoDigits(text, at: 3)
            case 6 where text[3] == .colon: twoDigits(text, at: 4)
            default: nil
            }
        guard let minutes, minutes < 60 else { return nil }
        return (.offset, (text[0] == .minus ? -1 : 1) * (hours * 60 + minutes))
    }

    /// Reads `26-11-20` or `08:30:00` as one word.
    @inline(__always)
    private static func threePairs(_ text: Span<UInt8>, at offset: Int, separatedBy separator: UInt8) -> (
        Int, Int, Int
    )? {
        // Digits become their values and separators zero. The addition then sets the top bit of any byte that is more.
        let values = text.word(at: offset) ^ (0x3030_0030_3000_3030 | UInt64(separator) &* 0x0000_0100_0001_0000)
        guard (values | (values &+ 0x7676_7F76_767F_7676)) & 0x8080_8080_8080_8080 == 0 else { return nil }
        let pairs = values &* 10 &+ (values >> 8)
        return (Int(pairs & 0xFF), Int(pairs >> 24 & 0xFF), Int(pairs >> 48 & 0xFF))
    }

    @inline(__always)
    private static func twoDigits(_ text: Span<UInt8>, at offset: Int) -> Int? {
        guard offset + 1 < text.count, text[offset].isDigit, text[offset + 1].isDigit else { return nil }
        return Int(text[offset] &- .digitZero) * 10 + Int(text[offset + 1] &- .digitZero)
    }
}

extension Span<UInt8> {
    /// For a text of 8 to 24 bytes, whose three words are constants once this is inlined.
    @inline(__always)
    fileprivate func spells(_ text: StaticString) -> Bool {
        assert((8...24).contains(text.utf8CodeUnitCount))
        return text.withUTF8Buffer { text in
            let wanted = text.span
            let middle = (text.count - 8) / 2
            let last = text.count - 8
            return count == wanted.count && word(at: 0) == wanted.word(at: 0)
                && word(at: middle) == wanted.word(at: middle)
                && word(at: last) == wanted.word(at: last)
        }
    }
}
