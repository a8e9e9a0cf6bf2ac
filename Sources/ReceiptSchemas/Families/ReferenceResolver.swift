import ReceiptWire

/// Replaces each `$ref` with what it points to, in the same file or one beside it.
///
/// A reference to a definition that it is itself part of cannot be written out. It gets `repeatsKey` instead, with a
/// name that the definition lists under `anchorsKey`.
struct ReferenceResolver: Sendable {
    static let repeatsKey: String = "x-repeats"
    static let anchorsKey: String = "x-anchors"

    /// The depth is part of it, so that the limit on nesting holds for what is reused too.
    private struct Reference: Hashable {
        let file: String
        let address: String
        let depth: Int
    }

    private let files: [String: JSON]
    private var targets: [Reference: (schema: JSON, subschemas: Int)] = [:]
    /// How many subschemas the files would hold with every reference written out.
    private var subschemas: Int = 0

    /// The definitions that are being written out, each with the level of the value that it describes.
    private var unfinished: [(anchor: String, level: Int)] = []
    /// How many objects and lists are around the value that is being described.
    private var level: Int = 0
    private var circles: Int = 0

    /// The built-in families have a few thousand.
    private static let mostSubschemas: Int = 200_000

    init(files: [String: JSON]) { self.files = files }

    /// The schema of a whole file.
    mutating func resolve(_ schema: SchemaText, in file: String) throws(SchemaError) -> JSON {
        let before = circles
        unfinished = [(file + "#", 0)]
        let resolved = try resolve(schema, in: file, depth: 0)
        return circles == before ? resolved : resolved.overlaid(with: [Self.anchorsKey: [file + "#"]])
    }

    /// Keywords beside a `$ref` are laid over its target, so that a field can add `x-since` to a shared definition.
    private mutating func resolve(_ schema: SchemaText, in file: String, depth: Int) throws(SchemaError) -> JSON {
        guard schema.json.members != nil else { return schema.json }
        guard depth < Limits.nesting else {
            throw SchemaError(file: file, "'$ref' leads only to itself, or more than \(Limits.nesting) levels deep")
        }
        try count(1, in: file)
        var resolved: [JSON.Member] = []
        for (key, value) in try schema.members() where key != "$ref" && key != "$defs" {
            resolved.append(JSON.Member(key, try resolve(value, under: key, in: file, depth: depth + 1)))
        }
        guard let reference = schema["$ref"] else { return .object(resolved) }
        return try target(of: reference, in: file, depth: depth).overlaid(with: .object(resolved))
    }

    private mutating func target(of reference: SchemaText, in file: String, depth: Int) throws(SchemaError) -> JSON {
        let address = try reference.string()
        let key = Reference(file: file, address: address, depth: depth)
        if let known = targets[key] {
            try count(known.subschemas, in: file)
            return known.schema
        }
        let (target, targetFile) = try follow(reference, in: file)
        let anchor = targetFile + "#" + target.pointer
        if unfinished.contains(where: { $0.anchor == anchor && $0.level < level }) {
            circles += 1
            return JSON(omittingNil: ["type": target.json["type"], Self.repeatsKey: anchor])
        }
        let before = (subschemas: subschemas, circles: circles)
        unfinished.append((anchor, level))
        defer { unfinished.removeLast() }
        let resolved = try resolve(target, in: targetFile, depth: depth + 1)
        // Where a circle closes depends on where it was entered, so such a definition is not used again.
        guard circles == before.circles else { return resolved.overlaid(with: [Self.anchorsKey: [anchor]]) }
        targets[key] = (resolved, subschemas - before.subschemas)
        return resolved
    }

    private func follow(_ reference: SchemaText, in file: String) throws(SchemaError) -> (
        target: SchemaText, file: String
    ) {
        let address = try reference.string()
        let sibling = address.prefix { $0 != "#" }
        let folder = file.dropLast(file.reversed().prefix { $0 != "/" }.count)
        let targetFile = sibling.isEmpty ? file : String(folder + sibling)
        guard
            let target = files[targetFile].flatMap({ SchemaText(json: $0).following(address.dropFirst(sibling.count)) })
        else {
            let expected = "expected #/$defs/NAME, or a file beside this one"
            throw reference.error("'\(address)' leads nowhere; \(expected)").found(in: file)
        }
        return (target, targetFile)
    }

    /// The types of the field at `keys`, or nil if there is none. It follows only the references on the way there.
    func types(at keys: ArraySlice<String>, of schema: SchemaText, in file: String) throws(SchemaError) -> [String]? {
        if let key = keys.first, let member = schema["properties"]?[key] {
            return try types(at: keys.dropFirst(), of: member, in: file)
        }
        if keys.isEmpty, let type = schema["type"] { return try type.strings() }
        guard let reference = schema["$ref"] else { return keys.isEmpty ? [] : nil }
        let (target, targetFile) = try follow(reference, in: file)
        return try types(at: keys, of: target, in: targetFile)
    }

    private mutating func count(_ more: Int, in file: String) throws(SchemaError) {
        subschemas += more
        guard subschemas > Self.mostSubschemas else { return }
        throw SchemaError(
            file: file, "with each '$ref' written out, there are more than \(Self.mostSubschemas.grouped) subschemas")
    }

    private mutating func resolve(_ value: SchemaText, under keyword: String, in file: String, depth: Int)
        throws(SchemaError)
        -> JSON
    {
        let step = keyword == "properties" || keyword == "items" || keyword == "additionalProperties" ? 1 : 0
        level += step
        defer { level -= step }
        return switch keyword {
        case "items", "additionalProperties", "not", "if", "then", "else":
            try resolve(value, in: file, depth: depth)
        case "allOf", "anyOf", "oneOf":
            .array(try value.elements().map { part throws(SchemaError) in try resolve(part, in: file, depth: depth) })
        case "properties":
            .object(
                try value.members().map { member throws(SchemaError) in
                    JSON.Member(member.key, try resolve(member.value, in: file, depth: depth))
                })
        default:
            value.json
        }
    }
}
