import ReceiptWire

/// What the strings, numbers and booleans at one path were like.
struct ScalarSampling: Sendable {
    private(set) var count: Int = 0
    private(set) var spellings: Set<Spelling> = []
    /// How often each came, or nil once there were too many for an enum.
    private(set) var values: [JSON: Int]? = [:]
    /// Of those that are numbers other than 0, in a string or not.
    private(set) var range: ClosedRange<Double>?
    private(set) var hasZero: Bool = false
    private(set) var hasFraction: Bool = false
    /// What all but the empty strings have in common.
    private(set) var traits: Set<Trait> = Set(Trait.allCases)
    /// Whether any looked like an email address or a phone number.
    private(set) var isPersonal: Bool = false

    enum Trait: CaseIterable {
        case number
        /// As `4.99` has.
        case decimalPoint
        case threeLetters
        /// XML or a form.
        case callbackBody
    }

    private static let mostValues: Int = 16

    var hasValue: Bool { !spellings.isSubset(of: [.empty]) }
    var isNumeric: Bool { hasValue && traits.contains(.number) }

    /// Whether no value came often, as ids do not.
    var isMostlyDistinct: Bool { values.map { $0.count * 2 > count } ?? true }

    mutating func add(_ value: Value) {
        var one = ScalarSampling()
        one.count = 1
        one.spellings = [Spelling(of: value, as: .described)]
        one.values = [value.json: 1]
        if !value.isEmpty { one.describe(value.text) }
        merge(one)
    }

    private mutating func describe(_ text: String) {
        let bytes = text.utf8Bytes
        let number = bytes.allSatisfy { $0.isDigit || $0 == .dot || $0 == .minus } ? Double(text) : nil
        range = number.flatMap { $0 == 0 ? nil : $0...$0 }
        hasZero = number == 0
        hasFraction = number != nil && bytes.contains(.dot)
        let facts: [Trait: Bool] = [
            .number: number != nil, .decimalPoint: hasFraction,
            .callbackBody: bytes.first == .lessThan
                ? XMLExtent(starting: bytes).mayBeCallback
                : bytes.first?.isLetter == true && !bytes.hasPrefix("http") && FormBody.document(bytes) != nil,
            .threeLetters: bytes.count == 3 && bytes.allSatisfy(\.isLetter),
        ]
        traits = Set(facts.filter(\.value).keys)
        let isPhoneNumber =
            bytes.first == .plus && bytes.count(where: \.isDigit) >= 8 && !bytes.contains(where: \.isLetter)
        isPersonal = isPhoneNumber || (number == nil && text.holdsEmailAddress)
    }

    mutating func merge(_ other: ScalarSampling) {
        count += other.count
        spellings.formUnion(other.spellings)
        if let more = other.values { values?.merge(more, uniquingKeysWith: +) }
        if other.values == nil || values?.count ?? 0 > Self.mostValues { values = nil }
        if let more = other.range {
            range =
                min(
                    more.lowerBound, range?.lowerBound ?? .infinity)...max(
                    more.upperBound, range?.upperBound ?? -.infinity)
        }
        hasZero = hasZero || other.hasZero
        hasFraction = hasFraction || other.hasFraction
        traits.formIntersection(other.traits)
        isPersonal = isPersonal || other.isPersonal
    }

    var sortedValues: [JSON] { (values ?? [:]).keys.sorted { $0.compact < $1.compact } }

    /// How they would be spelled as times since 1970, if in one unit all lie between the years 2000 and 2100.
    func epochSpellings(isText: Bool) -> [Spelling]? {
        guard isNumeric, let range, !(isText && hasFraction) else { return nil }
        let units: [(perSecond: Double, number: [Spelling], text: [Spelling]?)] = [
            (1, [.seconds], [.secondsText]),
            (1e3, hasFraction ? [.millis, .fractionalMillis] : [.millis], [.millisText]),
            (1e6, [.micros], nil),
        ]
        let unit = units.first {
            range.lowerBound / $0.perSecond >= 946_684_800 && range.upperBound / $0.perSecond < 4_102_444_800
        }
        return isText ? unit?.text : unit?.number
    }
}
