import ReceiptWire

/// Writes schemas from samples. The only values that are ever copied are those of enums.
extension Sampling {
    private static let dialect: JSON = ["$schema": "https://json-schema.org/draft/2020-12/schema"]

    /// A new family. Nil if no top-level key is in every sample, so that nothing could recognize it.
    package func schema(ofFamily name: String, today: Day) -> JSON? {
        let steady = members.filter {
            $0.sampling.count == objectCount && !$0.sampling.types.contains(.null) && !$0.name.contains(".")
        }
        guard let marks = steady.prefix(16).map(\.name).nonEmpty else { return nil }
        let version: JSON = ["date": today, "basis": "seen-by", "source": "Learned from \(count.counting("sample"))"]
        // Recognition should survive the loss of a field, but one ordinary key alone is in too many other things.
        let rule: JSON = ["atLeast": max(min(2, marks.count), marks.count * 2 / 3), "of": marks]
        var schema = Self.dialect.overlaid(with: [
            "title": name, "x-family": name, "x-versions": [version], "x-recognize": [rule],
        ])
        .overlaid(with: definition(named: ""))
        if let time = steady.first(where: { FieldName($0.name).isOfEvent && $0.sampling.isTime }) {
            schema["properties"]?[time.name]?["x-fills"] = "signed_date".json
        }
        if let kind = steady.first(where: {
            FieldName($0.name).isOfKind && schema["properties"]?[$0.name]?["enum"] != nil
        }) {
            schema["properties"]?[kind.name]?["x-stratum"] = true.json
        }
        return schema
    }

    /// A draft of what a consumer accepts: what its fixtures always have, in the types and values that they show.
    package func contract(for consumer: String, family: Family) -> JSON {
        let summary = "Drafted from \(count.counting("fixture")). Remove what the service does not rely on."
        return Self.dialect.overlaid(with: ["title": consumer, "description": summary, "x-family": family.name])
            .overlaid(with: demands(of: family.root, in: family))
    }

    private var typeNames: JSON {
        let names = types.subtracting(types.contains(.number) ? [.integer] : []).sorted { $0.rawValue > $1.rawValue }
            .map(\.name)
        return names.count == 1 ? names[0].json : names.json
    }

    private var alwaysThere: [String]? { members.filter { $0.sampling.count == objectCount }.map(\.name).nonEmpty }
    private var sortedValues: [JSON] {
        (values ?? [:]).keys.sorted { $0.compact < $1.compact } + (types.contains(.null) ? [.null] : [])
    }

    private func demands(of field: Field?, in family: Family) -> JSON {
        let properties = members.map { name, member in
            JSON.Member(name, member.demands(of: field.flatMap { family.field(at: $0.path.member(name)) }, in: family))
        }
        let known = Set(field?.constants.map(\.text) ?? [])
        let isEnum = values?.nonEmpty?.keys.allSatisfy { known.contains($0.scalarText ?? "") } == true
        return JSON(omittingNil: [
            "type": typeNames, "enum": isEnum ? sortedValues : nil, "required": alwaysThere,
            "properties": properties.nonEmpty.map(JSON.object),
            "items": items.first?.demands(of: field?.items.map { family.fields[$0] }, in: family),
        ])
    }

    private func definition(named name: String, isPrivate: Bool = false) -> JSON {
        guard types != [.null] else { return ["$comment": "Only ever null in the samples."] }
        let word = FieldName(name)
        let isPrivate = isPrivate || word.isSecret || word.isPersonal
        let constants = isPrivate || word.isIdentifier ? nil : constants(for: word)
        let isScalar = types.isDisjoint(with: [.object, .array])
        let properties = members.map {
            JSON.Member($0.name, $0.sampling.definition(named: $0.name, isPrivate: isPrivate))
        }
        return JSON(omittingNil: [
            "type": typeNames, "enum": constants,
            "x-spellings": constants == nil ? steadySpellings(of: word)?.map(\.name) : nil,
            "x-holds": !isScalar
                ? nil
                : word.isSecret || (word.isPersonal && !word.isIdentifier)
                    ? "secret" : word.isIdentifier ? "identifier" : nil,
            "additionalProperties": types.contains(.object)
                ? others.first?.definition(named: "", isPrivate: true) ?? false.json : nil,
            "required": alwaysThere, "properties": properties.nonEmpty.map(JSON.object),
            "items": items.first?.definition(named: name, isPrivate: isPrivate),
        ])
    }

    /// Few values, each of which recurs, and all of which look like a programmer's constants.
    private func constants(for name: FieldName) -> [JSON]? {
        guard let values = values?.nonEmpty, types.isSubset(of: [.string, .integer, .null]),
            count >= max(20, 10 * values.count),
            values.values.allSatisfy({ $0 >= 2 }), values.count > 1 || name.isOfKind,
            spellings != [.code] || name.isOfKind
        else { return nil }
        let areConstants = values.keys.allSatisfy { value in
            guard let text = value.string else {
                return name.isOfKind && value.integer.map { $0.magnitude < 100_000 } == true
            }
            let isShouted = text.utf8.allSatisfy { $0.isUppercase || $0 == .underscore }
            let isWord =
                text.utf8.allSatisfy { $0.isAlphanumeric || "_-. ".utf8.contains($0) }
                && text.utf8.count(where: \.isDigit) <= 3
            return text.utf8.count <= 40 && text.maskedIfData != "*" && (isShouted || (isWord && name.isOfKind))
        }
        return areConstants ? sortedValues : nil
    }

    private var isTime: Bool {
        steadySpellings(of: FieldName("time"))?.allSatisfy {
            $0.isEpoch || [.isoDate, .isoDateWithFraction, .isoDateWithOffset].contains($0)
        } == true
    }

    /// Nil for free text and plain numbers, and where there are too few samples to tell.
    private func steadySpellings(of name: FieldName) -> [Spelling]? {
        var seen = spellings.subtracting([.null])
        guard count >= 5, !seen.isEmpty else { return nil }
        if mayBeMillis, seen == [.integer] || seen == [.digits] { return [seen == [.integer] ? .millis : .millisText] }
        // An id of ten digits looks the same.
        if mayBeSeconds, name.isOfTime, seen == [.integer] || seen == [.digits] {
            return [seen == [.integer] ? .seconds : .secondsText]
        }
        // Many writers leave out a fraction that happens to be zero.
        if seen.contains(.isoDateWithFraction) { seen.insert(.isoDate) }
        return seen.allSatisfy { $0 != .text && $0.pattern != nil } && seen != [.empty]
            ? seen.sorted { $0.rawValue < $1.rawValue } : nil
    }
}
