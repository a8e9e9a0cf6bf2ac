import ReceiptWire

/// Writes the schema of a new family from samples.
package struct SchemaLearner {
    private let root: SampledField
    private let fields: [SampledField]
    private let guesses: RoleGuesses

    /// With fewer, a field or a value that is merely rare is likely to be missing.
    private static let enoughSamples: Int = 100

    package init(_ sampling: Sampling) {
        root = SampledField(root: sampling.settled())
        fields = root.all
        guesses = RoleGuesses(among: fields)
    }

    /// Nil if no key is in every sample, so that nothing could recognize it.
    package func draft(ofFamily name: String, today: Day) -> SchemaDraft? {
        guard let marks = Self.marks(in: root).nonEmpty else { return nil }
        let source = "Learned from \(root.sampling.count.counting("sample"))"
        let entity = JSON(omittingNil: ["x-entity": guesses.describesPurchase ? EntityKind.purchase.name : nil])
        return SchemaDraft(
            family: name, version: ["date": today, "basis": "seen-by", "source": source],
            marks: marks.map { ($0, nil) },
            areMarksRequired: true, syntax: root.sampling.syntax,
            definition: entity.overlaid(with: definition(of: root)),
            notes: notes)
    }

    /// An object that holds all the rest, as the root element of XML does, says little by its name alone.
    private static func marks(in object: SampledField) -> [String] {
        let steady = object.members.filter { key, field in
            let types = field.sampling.types
            return field.sampling.presence == object.sampling.objectCount && !field.sampling.isRepeated
                && !key.contains(".")
                && (types.count == 1 || types.isDisjoint(with: [.null, .object, .array])) && types != [.null]
        }
        return (steady.count == 1 ? marks(in: steady[0].field).nonEmpty : nil) ?? steady.map(\.field.path)
    }

    /// The field that says what sort of record it is.
    private var stratum: SampledField? {
        fields.first { $0.isOfKind && !$0.isOneOfMany && $0.constants?.count ?? 0 > 1 }
    }

    private func definition(of field: SampledField) -> JSON {
        let sampling = field.sampling
        guard sampling.types != [.null] else { return ["$comment": "Only ever null in the samples."] }
        let constants = field.constants
        let role = guesses.role(at: field.path)
        let properties = field.members.map { JSON.Member($0, definition(of: $1)) }
        let one = JSON(omittingNil: [
            "type": sampling.typeNames, "enum": constants,
            "x-stratum": constants != nil && field.path == stratum?.path ? true : nil,
            "x-spellings": constants == nil ? field.spellings?.map(\.name) : nil, "x-holds": field.sensitivity?.name,
            "x-fills": role?.name, "$comment": role.map { _ in "The role is a guess." },
            "additionalProperties": sampling.types.contains(.object)
                ? field.mapValues.map(definition) ?? false.json : nil,
            "required": sampling.alwaysThere.nonEmpty, "properties": properties.nonEmpty.map(JSON.object),
            "items": field.items.map(definition),
        ])
        .overlaid(with: constants == nil ? field.constraints : [:])
        return sampling.isRepeated ? ["type": "array", "items": one] : one
    }

    private var notes: [String] {
        func note(_ words: String, where isMeant: (SampledField) -> Bool) -> String? {
            fields.filter { !$0.path.isEmpty && isMeant($0) }.map(\.path).nonEmpty.map { "\(words): \($0.inBrief)." }
        }
        let count = root.sampling.count
        let roles = guesses.all.map { "\($1) as \($0.name)" }
        let notes = [
            count < Self.enoughSamples
                ? "Only \(count.counting("sample")): a field may be required by chance, or be missing." : nil,
            roles.nonEmpty.map { "Guessed roles: \($0.listed("and"))." },
            guesses.has(.priceMinorUnits)
                ? "The price is taken to be in cents, or the like. If it is in whole units, write price_units." : nil,
            guesses.describesPurchase
                ? "Each record counts as paid. If some are not, give their status the role payment_state."
                : "Not taken for a purchase, which needs a transaction's id and a product or a price.",
            note("Taken for times by their digits alone") { $0.isEpoch && !$0.name.isOfTime },
            note("Named like times, but in no known spelling, so they date nothing") { $0.hasUnknownTimeSpelling },
            note("These hold XML or a form, which --column would learn instead") {
                $0.isScalar && $0.scalars.traits.contains(.callbackBody)
            },
            note("Check that the keys of these are not people's names") {
                !$0.members.isEmpty && $0.sampling.alwaysThere.isEmpty
            },
            note("Taken for maps whose keys are data") { $0.mapValues != nil },
            note("Taken for secret or personal") { $0.sensitivity == .secret },
            note("Never had a value") {
                $0.sampling.members.isEmpty && $0.mapValues == nil && $0.items == nil && !$0.scalars.hasValue
            },
            note("Too rare to learn a spelling") {
                $0.isScalar && $0.scalars.count < min(count, SampledField.leastToSpell)
            },
            note("Came in several types") { $0.sampling.types.subtracting([.null]).inSchema.array?.count ?? 0 > 1 },
        ]
        return notes.compactMap(\.self)
    }
}
