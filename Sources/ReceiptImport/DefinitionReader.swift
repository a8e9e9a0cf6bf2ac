import ReceiptConfig
import ReceiptSchemas
import ReceiptWire

/// Reads the schemas of a description.
struct DefinitionReader {
    private let description: APIDescription
    var omissions: Omissions = Omissions()
    private var targets: [String: Tree?] = [:]
    private var named: [String: Definition] = [:]
    /// The addresses that are being read, and how often one of them was met again.
    private var unfinished: Set<String> = []
    private var circles: Int = 0
    private var steps: Int = 0

    /// Merging nested allOf and unions multiplies the work, so a small file could take very long.
    private static let mostSteps: Int = 1_000_000
    private static let spellingsOfFormats: [String: [Spelling]] = [
        "date-time": [.isoDate, .isoDateWithFraction, .isoDateWithOffset],
        "ppaas_date_time_v3": [.isoDate, .isoDateWithFraction, .isoDateWithOffset],
        "google-datetime": [.isoDate, .isoDateWithFraction], "date": [.otherDate], "uuid": [.uuid],
        "uint64": [.digits],
    ]

    init(_ description: APIDescription) { self.description = description }

    /// With its members at hand, even if it is only a reference.
    mutating func whole(_ schema: Tree, at address: String?) throws(ImportError) -> Definition {
        if let address { return try definition(at: address) }
        return try expanded(try definition(of: schema, named: ""))
    }

    /// A parent may list its children as a union while each child includes the parent. The inner mention adds nothing.
    mutating func definition(at address: String, named name: String = "") throws(ImportError) -> Definition {
        if let known = named[address] { return known }
        guard let target = target(of: address) else { return Definition() }
        guard unfinished.count < Limits.nesting, unfinished.insert(address).inserted else {
            circles += 1
            omissions.hasCutCircles = true
            return Definition()
        }
        defer { unfinished.remove(address) }
        let before = circles
        let definition = try expanded(try definition(of: target, named: name))
        if circles == before || unfinished.count == 1 { named[address] = definition }
        return definition
    }

    mutating func expanded(_ definition: Definition) throws(ImportError) -> Definition {
        guard let address = definition.reference else { return definition }
        var whole = try self.definition(at: address)
        (whole.types, whole.isNullable) = (definition.types, definition.isNullable)
        return whole
    }

    mutating func countStep() throws(ImportError) {
        steps += 1
        guard steps > Self.mostSteps else { return }
        throw ImportError(
            description: "merging its allOf and its unions takes over \(Self.mostSteps.grouped) steps; "
                + "name a smaller schema with --object")
    }

    private mutating func target(of address: String) -> Tree? {
        if let known = targets[address] { return known }
        let target = description.target(of: address)
        if target == nil { omissions.brokenReferences.insert(address) }
        targets[address] = .some(target)
        return target
    }

    /// Objects keep their names, so that the file stays short and circles can close. Anything else is written out.
    private mutating func definition(referringTo address: String, named name: String) throws(ImportError) -> Definition
    {
        guard let target = target(of: address) else { return Definition() }
        let isComposed = target["allOf"]?.items.contains { $0["properties"] != nil } == true
        guard target["properties"]?.entries?.isEmpty == false || isComposed else {
            return try definition(at: address, named: name)
        }
        return Definition(types: target.statedTypes ?? [.object], isNullable: target.isNullable, reference: address)
    }

    private mutating func definition(of schema: Tree, named name: String) throws(ImportError) -> Definition {
        try countStep()
        var result = try own(schema, named: name)
        if let address = schema["$ref"]?.text {
            result = try both(try definition(referringTo: address, named: name), result)
        }
        for part in schema["allOf"]?.items ?? [] { result = try both(result, try definition(of: part, named: name)) }
        // Stripe sends the id unless a request asks for the object. Following these would reach most of its schemas.
        if schema["x-expansionResources"] != nil {
            omissions.hasExpandableFields = true
            return Definition(types: [.string, .object], isNullable: schema.isNullable, isOpen: true)
        }
        for branches in [schema["anyOf"], schema["oneOf"]].compactMap({ $0?.items.nonEmpty }) {
            var union = try definition(of: branches[0], named: name)
            for branch in branches.dropFirst() { union = try either(union, try definition(of: branch, named: name)) }
            result = try both(result, union)
        }
        return result
    }

    /// What its own keywords say.
    private mutating func own(_ schema: Tree, named name: String) throws(ImportError) -> Definition {
        omissions.keywords.formUnion(Omissions.uncheckedKeywords.intersection(schema.entries?.map(\.key) ?? []))
        let typeNames = (schema["type"]?.items ?? []).compactMap(\.text)
        omissions.unknownTypes.formUnion(typeNames.filter { JSONType(named: $0) == nil && $0 != "null" && $0 != "any" })
        let isObject = schema["properties"] != nil || schema["required"]?.text == nil && schema["required"] != nil
        let implied: Set<JSONType>? = isObject ? [.object] : schema["items"] != nil ? [.array] : nil
        var own = Definition(
            types: schema.statedTypes ?? (schema.isOnlyNull ? [] : implied), isNullable: schema.isNullable)
        own.values = (schema["enum"] ?? schema["const"])?.items.compactMap { $0.scalar(ofTypes: own.types) }.nonEmpty
        own.types =
            own.types
            ?? own.values.map { Set($0.map { $0.string != nil ? .string : $0.boolean != nil ? .boolean : .number }) }
        own.spellings = spellings(ofFormat: schema["format"]?.text, types: own.types ?? [], name: name)
        own.isSignedDigits = own.types == [.string] && own.spellings == nil && schema["format"]?.text == "int64"
        for property in schema["properties"]?.entries ?? [] {
            own.properties.append((property.key, try definition(of: property.value, named: property.key)))
        }
        // What only requests have is in no record.
        own.required = (schema["required"]?.items ?? []).compactMap(\.text).filter {
            schema["properties"]?[$0]?["writeOnly"]?.text != "true"
        }
        if let items = schema["items"], items.entries != nil { own.items = [try definition(of: items, named: name)] }
        let others = schema["additionalProperties"]
        if let others, others.entries?.isEmpty == false { own.mapValues = [try definition(of: others, named: "")] }
        own.isOpen = others?.text == "true" || others?.entries?.isEmpty == true || schema["patternProperties"] != nil
        return own
    }

    private mutating func spellings(ofFormat format: String?, types: Set<JSONType>, name: String) -> [Spelling]? {
        guard let format else { return nil }
        guard types == [.string] else { return format == "unix-time" ? [.seconds] : nil }
        guard format != "int64" else {
            return name.hasSuffix("Millis") && FieldName(name).isOfTime ? [.millisText] : nil
        }
        if Self.spellingsOfFormats[format] == nil { omissions.formats.insert(format) }
        return Self.spellingsOfFormats[format]
    }
}

extension JSONType {
    fileprivate init?(named name: String?) {
        guard let type = Self.allCases.first(where: { $0.name == name?.lowercased() && $0 != .null }) else {
            return nil
        }
        self = type
    }
}

/// YAML reads a `null` without quotes as no text.
extension Tree {
    /// Other than null.
    fileprivate var statedTypes: Set<JSONType>? {
        Set((self["type"]?.items ?? []).compactMap { JSONType(named: $0.text) }).nonEmpty
    }

    fileprivate var isOnlyNull: Bool {
        self["type"].map { $0.items.allSatisfy { $0.isNull || $0.text == "null" } } == true
    }

    fileprivate var isNullable: Bool {
        self["nullable"]?.text == "true" || self["x-nullable"]?.text == "true" || isOnlyNull
            || self["type"]?.items.contains { $0.isNull || $0.text == "null" } == true
            || self["enum"]?.items.contains(where: \.isNull) == true
    }

    fileprivate func scalar(ofTypes types: Set<JSONType>?) -> JSON? {
        guard let text else { return nil }
        let parsed = types == [.string] ? nil : try? JSON(parsing: text.utf8Bytes)
        return parsed?.double != nil || parsed?.boolean != nil ? parsed : text.json
    }
}
