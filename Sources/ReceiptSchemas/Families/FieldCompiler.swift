import ReceiptWire

/// Turns a family's schema, with its references already resolved, into `Field`s.
struct FieldCompiler {
    private static let annotations: Set<String> = [
        "x-since", "x-until", "x-values", "x-spellings", "x-holds", "x-document", "x-attribute", "x-tag",
        "x-zero-is-absent", "x-entity", "x-fills", "x-implies", "x-prefixes", "x-stratum", "x-seasonal", "x-success",
        "x-from-app", "x-follows", "x-open", ReferenceResolver.anchorsKey, ReferenceResolver.repeatsKey,
    ]
    private static let rootAnnotations: Set<String> = [
        "$id", "x-family", "x-store", "x-envelope", "x-environment", "x-versions", "x-recognize", "x-signature",
        "x-order-ids", "x-legacy", "x-error-of", "x-syntax", "x-review",
    ]
    /// The keywords that go to a `Validator`, because `Field` does not hold them itself.
    private static let validated: Set<String> = ConstraintCompiler.assertions.subtracting([
        "type", "enum", "properties", "additionalProperties", "required", "dependentRequired", "items",
    ])
    private static let keywords: Set<String> = annotations.union(ConstraintCompiler.assertions)
        .union(ConstraintCompiler.annotationKeywords)

    let versions: [Family.Version]
    private(set) var fields: [Field] = []
    private(set) var meanings: [String] = []
    private var fieldsByAnchor: [String: Int] = [:]

    init(versions: [Family.Version]) { self.versions = versions }

    mutating func compileRoot(_ schema: SchemaText) throws(SchemaError) {
        _ = try compile(schema, name: "", path: "")
    }

    private mutating func compile(_ schema: SchemaText, name: String, path: String) throws(SchemaError) -> Int {
        var field = Field(id: fields.count, name: name, path: path)
        fields.append(field)
        if schema.json.boolean == true { return field.id }
        try schema.rejectKeys(outside: field.id == 0 ? Self.keywords.union(Self.rootAnnotations) : Self.keywords)

        field.summary = try schema["description"]?.string()
        field.lifetime = try lifetime(since: schema["x-since"], until: schema["x-until"])
        field.example = schema["examples"]?.json.array?.first
        try readCircle(schema, into: &field)
        try readForm(schema, into: &field)
        try readMeaning(schema, into: &field)
        try readConstants(schema, into: &field)
        try readContents(schema, into: &field)

        let remaining = schema.json.members?.filter { Self.validated.contains($0.key) }
        if let remaining, !remaining.isEmpty {
            var rest = schema
            rest.json = .object(remaining)
            field.remainder = try Validator(rest)
        }
        adoptChildren(of: &field)
        fields[field.id] = field
        return field.id
    }

    private mutating func adoptChildren(of field: inout Field) {
        for child in field.members + [field.items, field.mapValues].compactMap(\.self) {
            fields[child].parent = field.id
        }
        field.twins = DateTwins.all(among: field.members.map { fields[$0] })
        field.essentials.twinCount = field.twins.count
        for (group, twins) in field.twins.enumerated() {
            for id in twins.all { fields[id].essentials.twin = fields[id].twinForm.map { (group, $0) } }
        }
    }

    private mutating func readCircle(_ schema: SchemaText, into field: inout Field) throws(SchemaError) {
        if let anchor = schema[ReferenceResolver.repeatsKey] {
            field.repeats = fieldsByAnchor[try anchor.string()]
            guard field.repeats != nil else {
                throw anchor.error("this key is for receiptwatch's own use; write '$ref' instead")
            }
        }
        for anchor in try schema[ReferenceResolver.anchorsKey]?.strings() ?? [] { fieldsByAnchor[anchor] = field.id }
    }

    private func readForm(_ schema: SchemaText, into field: inout Field) throws(SchemaError) {
        if let type = schema["type"] { field.essentials.types = try ChoiceSet(type) }
        if let spellings = schema["x-spellings"] {
            field.essentials.spellings = try ChoiceSet(spellings)
            field.essentials.scrutiny = field.spellings.choices.contains(where: \.isEpoch) ? .time : .described
        }
        if let tag = schema["x-tag"] {
            field.essentials.tag = BERTag(name: try tag.string())
            guard field.tag != nil else { throw tag.error("expected an ASN.1 type such as UTF8String") }
        }
        field.attribute = try schema["x-attribute"]?.count()
        field.documents = try schema["x-document"]?.strings() ?? []
        field.essentials.zeroIsAbsent = try schema["x-zero-is-absent"]?.boolean() ?? false
    }

    private mutating func readMeaning(_ schema: SchemaText, into field: inout Field) throws(SchemaError) {
        field.sensitivity = try schema["x-holds"]?.choice()
        field.essentials.isIdentifier = field.sensitivity == .identifier
        field.entity = try schema["x-entity"]?.choice()
        field.essentials.role = try schema["x-fills"]?.choice()
        field.isStratum = try schema["x-stratum"]?.boolean() ?? false
        field.isSeasonal = try schema["x-seasonal"]?.boolean() ?? false
        field.follows = try schema["x-follows"]?.choice()
        field.isFromApp = try schema["x-from-app"]?.boolean() ?? false
        // Customers are only ever counted.
        if field.sensitivity == .secret, field.role != .accountID, let role = schema["x-fills"] {
            throw role.error("a secret is never printed, so it can fill nothing but account_id")
        }
        field.successes = try schema["x-success"]?.elements().compactMap(\.json.scalarText)
        field.essentials.isDocumentStratum = field.isStratum && field.path == field.name
        field.implications = try implications(schema["x-implies"])
        for (start, meaning) in try schema["x-prefixes"]?.members() ?? [] {
            field.prefixes.append((start.utf8Bytes, try index(ofMeaning: meaning)))
        }
    }

    private mutating func readConstants(_ schema: SchemaText, into field: inout Field) throws(SchemaError) {
        var texts: [String] = []
        for value in try schema["enum"]?.elements() ?? [] {
            guard let text = value.json == .null ? "null" : value.json.scalarText else {
                throw value.error("expected a string, number, boolean or null")
            }
            if !texts.contains(text) { texts.append(text) }
        }
        field.essentials.allowsOtherValues = try schema["x-open"]?.boolean() ?? false
        try schema["x-values"]?.rejectKeys(outside: Set(texts))
        for text in texts {
            let notes = schema["x-values"]?[text]
            try notes?.rejectKeys(outside: ["since", "until", "means", "implies", "seasonal", "description", "names"])
            var constant = Field.Constant(
                text: text, lifetime: try lifetime(since: notes?["since"], until: notes?["until"]))
            if let meaning = notes?["means"] { constant.meaning = try index(ofMeaning: meaning) }
            constant.implications = try implications(notes?["implies"])
            constant.isSeasonal = try notes?["seasonal"]?.boolean() ?? false
            constant.summary = try notes?["description"]?.string()
            constant.names = try notes?["names"]?.strings() ?? []
            field.constants.append(constant)
        }
    }

    private mutating func readContents(_ schema: SchemaText, into field: inout Field) throws(SchemaError) {
        if let items = schema["items"] { field.items = try compile(items, name: field.name, path: field.path + "[]") }
        if let others = schema["additionalProperties"] {
            field.others =
                switch others.json.boolean {
                case false: .forbidden
                case true: .ignored
                default: .described(by: try compile(others, name: "*", path: field.path.member("*")))
                }
        }
        let properties = try schema["properties"]?.members() ?? []
        var ids: [String: Int] = [:]
        for (name, member) in properties {
            guard ids[name] == nil else { throw member.error("'\(name)' is there twice") }
            let id = try compile(member, name: name, path: field.path.member(name))
            ids[name] = id
            fields[id].essentials.ordinal = field.members.count
            field.members.append(id)
        }
        func member(_ name: String, namedAt place: SchemaText) throws(SchemaError) -> Int {
            guard let id = ids[name] else { throw place.error("'\(name)' is not among the properties") }
            return id
        }
        if let list = schema["required"] {
            for name in try list.strings() { field.requirements.append((try member(name, namedAt: list), nil)) }
        }
        for (trigger, list) in try schema["dependentRequired"]?.members() ?? [] {
            for name in try list.strings() {
                field.requirements.append((try member(name, namedAt: list), try member(trigger, namedAt: list)))
            }
        }
    }

    private mutating func implications(_ table: SchemaText?) throws(SchemaError) -> [Field.Implication] {
        var implications: [Field.Implication] = []
        for (role, meaning) in try table?.members() ?? [] {
            implications.append(
                Field.Implication(role: try meaning.choice(named: role), meaning: try index(ofMeaning: meaning)))
        }
        return implications
    }

    private mutating func index(ofMeaning meaning: SchemaText) throws(SchemaError) -> Int32 {
        guard let text = meaning.json.scalarText else { throw meaning.error("expected a string, number or boolean") }
        // Equal texts get one index, so that the classifier can compare them as numbers.
        if let known = meanings.firstIndex(of: text) { return Int32(known) }
        meanings.append(text)
        return Int32(meanings.count - 1)
    }

    private func lifetime(since: SchemaText?, until: SchemaText?) throws(SchemaError) -> Field.Lifetime {
        Field.Lifetime(since: try version(named: since) ?? 0, until: try version(named: until))
    }

    /// A definition that families share may be older than this one, and is then part of its first version.
    private func version(named reference: SchemaText?) throws(SchemaError) -> Int? {
        guard let reference else { return nil }
        let id = try reference.string()
        if let position = versions.firstIndex(where: { $0.id == id }) { return position }
        guard let day = Day(id), day < versions[0].date else { throw reference.error("'\(id)' is not in x-versions") }
        return 0
    }
}
