import ReceiptWire

/// The text of one schema file, in UTF-8.
package struct SchemaFile: Sendable {
    package let path: String
    package let text: Bytes

    package init(path: String, text: Bytes) {
        self.path = path
        self.text = text
    }

    package func parsed() throws(SchemaError) -> JSON {
        do {
            return try JSON(parsing: text)
        } catch {
            throw SchemaError(file: "\(path):\(error.line(in: text))", error.description)
        }
    }
}

/// Replaces each `$ref` with what it points to, in the same file or one beside it.
struct ReferenceResolver: Sendable {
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

    /// The built-in families have a few thousand.
    private static let mostSubschemas: Int = 200_000

    init(files: [String: JSON]) { self.files = files }

    /// Keywords beside a `$ref` are laid over its target, so that a field can add `x-since` to a shared definition.
    mutating func resolve(_ schema: SchemaText, in file: String, depth: Int = 0) throws(SchemaError) -> JSON {
        guard schema.json.members != nil else { return schema.json }
        guard depth < Limits.nesting else {
            throw SchemaError(file: file, "'$ref' leads in a circle, or more than \(Limits.nesting) levels deep")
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
        let before = subschemas
        let resolved = try resolve(target, in: targetFile, depth: depth + 1)
        targets[key] = (resolved, subschemas - before)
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
        else { throw reference.error("'\(address)' leads nowhere").found(in: file) }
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
        switch keyword {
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
