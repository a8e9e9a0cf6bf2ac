import ReceiptWire

/// One path of the samples, and what its name and values say about it. The only values that it gives away are an enum's.
struct SampledField {
    let path: String
    let sampling: Sampling
    /// Of the key, or for an element's text of the element.
    let name: FieldName
    /// The words of the key and of the one around it, as in `customer.id`.
    let words: [String]
    /// Whether it lies in a map, or in an object that is named like somebody's data.
    private let isInPrivate: Bool
    /// Whether it lies in a list or a map.
    let isOneOfMany: Bool

    /// With fewer values, their spelling may be chance.
    static let leastToSpell: Int = 5

    /// Keys that name one of a few cases, and so neither a person nor a product.
    private static let wordsOfCategories: Set<String> = [
        "outcome", "tier", "level", "membership", "category", "channel", "period", "interval", "unit", "frequency",
        "direction", "platform", "env", "origin", "source", "cause",
    ]
    private static let wordsOfOutcomes: Set<String> = [
        "ok", "success", "successful", "succeeded", "failed", "failure", "error", "pending", "paid", "refunded",
        "active",
        "inactive", "cancelled", "canceled", "expired", "approved", "declined", "rejected", "completed", "yes", "no",
        "y", "n",
        "true", "false",
    ]

    init(root: Sampling) {
        self.init(path: "", sampling: root, name: FieldName(""), words: [], isInPrivate: false, isOneOfMany: false)
    }

    private init(
        path: String, sampling: Sampling, name: FieldName, words: [String], isInPrivate: Bool, isOneOfMany: Bool
    ) {
        (self.path, self.sampling, self.name, self.words) = (path, sampling, name, words)
        (self.isInPrivate, self.isOneOfMany) = (isInPrivate, isOneOfMany || sampling.isRepeated)
    }

    var scalars: ScalarSampling { sampling.scalars }
    var isScalar: Bool { sampling.types.isDisjoint(with: [.object, .array]) && scalars.hasValue }
    var isPrivate: Bool { isInPrivate || name.isSecret || name.isPersonal || scalars.isPersonal }
    private var isText: Bool { sampling.types.contains(.string) }

    var members: [(key: String, field: SampledField)] {
        let path = path + (sampling.isRepeated ? "[]" : "")
        return sampling.members.map { key, member in
            let isOwnText = key == XMLNames.text
            let own = isOwnText ? name : FieldName(key)
            let field = SampledField(
                path: path.member(key), sampling: member, name: own, words: isOwnText ? words : name.words + own.words,
                isInPrivate: isPrivate, isOneOfMany: isOneOfMany)
            return (key, field)
        }
    }

    var items: SampledField? {
        sampling.items.first.map {
            SampledField(
                path: path + "[]", sampling: $0, name: name, words: words, isInPrivate: isPrivate, isOneOfMany: true)
        }
    }

    var mapValues: SampledField? {
        sampling.others.first.map {
            SampledField(
                path: path.member(.mask), sampling: $0, name: FieldName(""), words: [], isInPrivate: true,
                isOneOfMany: true)
        }
    }

    /// Itself and all that it holds.
    var all: [SampledField] { [self] + (members.map(\.field) + [items, mapValues].compactMap(\.self)).flatMap(\.all) }

    var sensitivity: Field.Sensitivity? {
        guard isScalar else { return nil }
        // A street under `address` has no telling name of its own.
        let isOfPerson = words.count > name.words.count && FieldName(words.joined(separator: " ")).isPersonal
        let isFreeText = scalars.spellings.contains(.text) && !name.isOfKind
        let mayBePhoneNumber =
            ["from", "to", "subscriber", "caller"].contains(name.words.last) && scalars.range?.lowerBound ?? 0 >= 1e9
            && !isEpoch
        return scalars.isPersonal || mayBePhoneNumber
            ? .secret : name.sensitivity ?? (isOfPerson && isFreeText ? .secret : nil)
    }

    var isOfKind: Bool {
        name.isOfKind || (name.words.last == "code" && FieldName(words.dropLast().joined(separator: " ")).isOfKind)
    }

    /// Few values, each of which recurs, and all of which look like a programmer's constants.
    var constants: [JSON]? {
        guard !isPrivate, !name.isIdentifier, let values = scalars.values?.nonEmpty,
            sampling.types.isSubset(of: [.string, .integer, .null]), sampling.count >= max(20, 10 * values.count),
            values.values.allSatisfy({ $0 >= 2 }), values.count > 1 || isOfKind
        else { return nil }
        return values.keys.allSatisfy(isConstant) ? sampling.enumeration : nil
    }

    private func isConstant(_ value: JSON) -> Bool {
        guard let text = value.scalarText, text.utf8.count <= 40, text.maskedIfData != .mask else { return false }
        if let number = Int(text) { return isOfKind && number.magnitude < 100_000 }
        let isShouted = text.utf8.allSatisfy { $0.isUppercase || $0 == .underscore }
        let isWord =
            text.utf8.allSatisfy { $0.isAlphanumeric || "_-. ".utf8.contains($0) }
            && text.utf8.count(where: \.isDigit) <= 3
        // A surname in capitals looks like a constant, so either the key or the value must say that it is one.
        let isCategory = name.words.last.map(Self.wordsOfCategories.contains) == true
        let isOutcome = FieldName(text).words.contains(where: Self.wordsOfOutcomes.contains)
        // `CA` and `Bavaria` are states too.
        let mayBePlace =
            name.words.last == "state" && !isOutcome
            && (text.utf8.count == 2 || (!isShouted && text.first?.isUppercase == true))
        return (isWord && isOfKind && !mayBePlace) || (isShouted && (isCategory || isOutcome))
    }

    /// Ids and phone numbers can have the digits of a time, so their names rule them out.
    private var epochSpellings: [Spelling]? {
        let isOfTime = name.isOfTime || !(name.isIdentifier || name.isPersonal || name.isSecret)
        guard isOfTime, isText != sampling.types.contains(where: { $0 == .integer || $0 == .number }) else {
            return nil
        }
        return scalars.epochSpellings(isText: isText)
    }

    var isEpoch: Bool { spellings?.contains(where: \.isEpoch) == true }
    var isTime: Bool { spellings?.allSatisfy { $0.isEpoch || $0.isDate || $0 == .empty } == true }

    /// Nil for free text and plain numbers, and where there are too few samples to tell.
    var spellings: [Spelling]? {
        guard scalars.count >= Self.leastToSpell, isScalar else { return nil }
        var seen = scalars.spellings
        if let epoch = epochSpellings { return epoch + seen.intersection([.empty]) }
        // Short names and the like have three capitals by chance.
        if seen.contains(.code), !words.contains(where: ["currency", "ccy", "country"].contains) { return nil }
        // Many writers leave out a fraction that happens to be zero.
        if seen.contains(.isoDateWithFraction) { seen.insert(.isoDate) }
        return seen.allSatisfy { $0 != .text && $0.pattern != nil } ? seen.sorted { $0.rawValue < $1.rawValue } : nil
    }

    var hasUnknownTimeSpelling: Bool {
        let isNamedLikeTime = name.words.last.map(["time", "timestamp", "stamp", "date", "at"].contains) == true
        return isNamedLikeTime && isText && !isTime && scalars.count >= Self.leastToSpell
            && !scalars.spellings.contains(.empty)
            && !scalars.hasFraction && (scalars.spellings == [.digits] || !scalars.spellings.contains(.digits))
    }

    /// What else holds of each value.
    var constraints: JSON {
        // 0 is spelled as milliseconds, so only a limit can then tell the units apart.
        if scalars.hasZero, let spellings, spellings.contains(isText ? .secondsText : .seconds) {
            let limit: JSON = isText ? ["maxLength": 11] : ["maximum": 99_999_999_999]
            let zero = (isText ? Spelling.millisText : .millis).name
            return limit.overlaid(with: [
                "x-spellings": [zero], "x-zero-is-absent": true, "examples": [isText ? "0".json : 0.json],
            ])
        }
        if scalars.hasZero, isEpoch { return ["x-zero-is-absent": true] }
        if hasUnknownTimeSpelling {
            // At least a change to a count since 1970 then shows.
            guard scalars.spellings == [.digits] else { return ["pattern": "[^0-9]"] }
            if let range = scalars.range, range.lowerBound > 1e13, range.upperBound < 1e14, !scalars.hasZero {
                return ["pattern": "^[0-9]{14}$", "examples": ["20261120120000"]]
            }
        }
        // So that `4.99` cannot turn into `499` or `4,99` unnoticed.
        guard isText, isScalar, scalars.count >= Self.leastToSpell, scalars.isNumeric, scalars.hasFraction else {
            return [:]
        }
        let fraction = scalars.traits.contains(.decimalPoint) ? #"\.[0-9]+"# : #"(\.[0-9]+)?"#
        let number = "-?[0-9]*" + fraction
        return ["pattern": scalars.spellings.contains(.empty) ? "^(\(number))?$" : "^\(number)$", "examples": ["4.99"]]
    }
}
