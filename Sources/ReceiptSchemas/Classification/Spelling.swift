import ReceiptWire

/// How a value is written, apart from what it says.
package enum Spelling: UInt8, NamedChoice, Sendable {
    case null, boolean, object, list, emptyList, binary
    case integer, decimal, exponent, millis, fractionalMillis, seconds, micros
    case empty, text, digits, uuid, code, duration, millisText, secondsText
    case isoDate, isoDateWithFraction, isoDateWithOffset, gmtDate, pacificDate, otherDate

    /// How closely to look at a value.
    package enum Scrutiny: Sendable {
        /// Any string is text, since what it looks like is up to the user.
        case plain
        case described
        /// Also tells seconds from milliseconds.
        case time
    }

    package init(of value: Value, as scrutiny: Scrutiny) {
        self = value.document.withTape { Spelling(at: value.index, of: $0, as: scrutiny) }
    }

    @inline(__always)
    init(at index: Int, of tape: Tape, as scrutiny: Scrutiny) {
        self = Self.read(at: index, of: tape, as: scrutiny).spelling
    }

    /// Telling the spelling of a date takes reading it, so its time comes with it. In Pacific time that is the clock's
    /// reading, as if it were UTC.
    typealias WithTime = (spelling: Spelling, time: Instant?)

    @inline(__always)
    static func read(at index: Int, of tape: Tape, as scrutiny: Scrutiny) -> WithTime {
        switch tape.kind(at: index) {
        case .null: (.null, nil)
        case .boolean: (.boolean, nil)
        case .object: (.object, nil)
        case .array: (tape.isEmpty(at: index) ? .emptyList : .list, nil)
        case .binary: (.binary, nil)
        case .number where scrutiny == .time: tape.withSpan(at: index) { (ofTime($0), Instant($0, isNumber: true)) }
        case .number: (tape.withSpan(at: index, ofNumber), nil)
        case .string where tape.isEmpty(at: index): (.empty, nil)
        case .string where scrutiny == .plain: (.text, nil)
        case .string: tape.withSpan(at: index) { ofText($0, isTime: scrutiny == .time) }
        }
    }

    static func ofNumber(_ text: Span<UInt8>) -> Spelling {
        var spelling = Spelling.integer
        for offset in text.endOfDigits(from: 0)..<text.count {
            if text[offset] == .dot { spelling = .decimal }
            if text[offset].isLetter { return .exponent }
        }
        return spelling
    }

    /// In milliseconds, a time from 1973 to 5138 has 12 to 14 digits. Xcode also writes zero and negative times.
    private static func ofTime(_ text: Span<UInt8>) -> Spelling {
        let number = ofNumber(text)
        guard number != .exponent else { return .exponent }
        let millis: Spelling = number == .integer ? .millis : .fractionalMillis
        guard text[0] != .minus, text[0] != .digitZero else { return millis }
        switch text.endOfDigits(from: 0) {
        case ..<12: return .seconds
        case 12...14: return millis
        default: return .micros
        }
    }

    @inline(__always)
    private static func ofText(_ text: Span<UInt8>, isTime: Bool) -> WithTime {
        if text.count >= 10, text[4] == .minus, let date = DateText(text) { return (ofDate(date), date.instant) }
        if isTime, text.count <= 14, text[0] != .minus, let count = Int64(digits: text) {
            return (text[0] == .digitZero || text.count >= 12 ? .millisText : .secondsText, Instant(wholeEpoch: count))
        }
        return (ofTextThatIsNoTime(text), nil)
    }

    private static func ofTextThatIsNoTime(_ text: Span<UInt8>) -> Spelling {
        if text.endOfDigits(from: 0) == text.count { return .digits }
        if text.count == 3, text[0].isUppercase, text[1].isUppercase, text[2].isUppercase { return .code }
        if text.count == 36, isUUID(text) { return .uuid }
        return isDuration(text) ? .duration : .text
    }

    private static func ofDate(_ date: DateText) -> Spelling {
        switch (date.zone, date.isSeparatedByT, date.hasFraction) {
        case (.zulu, true, false): .isoDate
        case (.zulu, true, true): .isoDateWithFraction
        case (.offset, true, _): .isoDateWithOffset
        case (.gmt, false, false): .gmtDate
        case (.pacific, false, false): .pacificDate
        default: .otherDate
        }
    }

    private static func isUUID(_ text: Span<UInt8>) -> Bool {
        text.indices.allSatisfy { $0 >= 8 && $0 <= 23 && $0 % 5 == 3 ? text[$0] == .minus : text[$0].hexValue != nil }
    }

    private static func isDuration(_ text: Span<UInt8>) -> Bool {
        text.count >= 3 && text[0] == UInt8(ascii: "P") && text[1].isDigit && text[text.count - 1].isUppercase
            && text.indices.allSatisfy { text[$0].isDigit || text[$0].isUppercase }
    }
}

extension Spelling {
    private static let isoStart: String = "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}"
    private static let appleStart: String = "[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}"

    /// Names are stored in schemas, profiles and finding ids. A string's spelling has a pattern for plain JSON Schema.
    private var facts: (name: String, prose: String, pattern: String?) {
        switch self {
        case .null: ("null", "null", nil)
        case .boolean: ("boolean", "true or false", nil)
        case .object: ("object", "an object", nil)
        case .list: ("list", "a list", nil)
        case .emptyList: ("empty-list", "an empty list", nil)
        case .binary: ("binary", "raw bytes", nil)
        case .integer: ("integer", "a whole number", nil)
        case .decimal: ("decimal", "a number with a decimal point", nil)
        case .exponent: ("exponent", "a number with an exponent", nil)
        case .millis: ("millis", "milliseconds", nil)
        case .fractionalMillis: ("fractional-millis", "milliseconds with a fraction", nil)
        case .seconds: ("seconds", "seconds", nil)
        case .micros: ("micros", "a unit finer than milliseconds", nil)
        case .empty: ("empty", "an empty string", "")
        case .text: ("text", "free text", "[\\s\\S]+")
        case .digits: ("digits", "digits in a string", "[0-9]+")
        case .uuid: ("uuid", "a UUID", "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
        case .code: ("code", "three capital letters", "[A-Z]{3}")
        case .duration: ("duration", "an ISO 8601 duration", "P[0-9][0-9A-Z]*[A-Z]")
        case .millisText: ("millis-text", "milliseconds in a string", "0|[0-9]{12,14}")
        case .secondsText: ("seconds-text", "seconds in a string", "[0-9]{1,11}")
        case .isoDate: ("iso-date", "an ISO date in UTC", Self.isoStart + "Z")
        case .isoDateWithFraction:
            ("iso-date-fraction", "an ISO date with fractional seconds", Self.isoStart + "\\.[0-9]+Z")
        case .isoDateWithOffset:
            ("iso-date-offset", "an ISO date with an offset", Self.isoStart + "(\\.[0-9]+)?[+-][0-9]{2}(:?[0-9]{2})?")
        case .gmtDate: ("gmt-date", "a date ending in Etc/GMT", Self.appleStart + " Etc/GMT")
        case .pacificDate: ("pacific-date", "a date in Pacific time", Self.appleStart + " America/Los_Angeles")
        case .otherDate: ("other-date", "a date in another form", "[0-9]{4}-[0-9]{2}-[0-9]{2}.*")
        }
    }

    package init?(name: String) {
        guard let spelling = Self.byName[name] else { return nil }
        self = spelling
    }

    private static let byName: [String: Spelling] = allCases.reduce(into: [:]) { $0[$1.name] = $1 }

    package var name: String { facts.name }
    package var prose: String { facts.prose }
    var pattern: String? { facts.pattern }

    /// The type of every scalar that is spelled so, or for numbers the widest.
    var scalarType: JSONType? {
        switch self {
        case .object, .list, .emptyList: nil
        case .null: .null
        case .boolean: .boolean
        case .integer, .millis: .integer
        case .decimal, .exponent, .fractionalMillis, .seconds, .micros: .number
        default: .string
        }
    }

    /// Null and the empty string stand for no value.
    @inline(__always)
    package var isValue: Bool { self != .null && self != .empty }
    package var isDate: Bool {
        switch self {
        case .isoDate, .isoDateWithFraction, .isoDateWithOffset, .gmtDate, .pacificDate, .otherDate: true
        default: false
        }
    }

    package var isEpoch: Bool {
        switch self {
        case .millis, .fractionalMillis, .seconds, .micros, .millisText, .secondsText: true
        default: false
        }
    }
}
