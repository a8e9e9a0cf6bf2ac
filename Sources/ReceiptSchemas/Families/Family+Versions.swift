import ReceiptWire

extension Family {
    /// A field or enum value that one version has and another lacks.
    package struct Change: Sendable {
        package let isAddition: Bool
        package let path: String
        package let value: String?
        /// The version that made the change.
        package let version: Version
    }

    /// What differs between two versions, given by position. An added object is one change, not one for each member.
    package func changes(from old: Int, to new: Int) -> [Change] { changes(in: root, from: old, to: new) }

    private func changes(in field: Field, from old: Int, to new: Int) -> [Change] {
        func change(_ lifetime: Field.Lifetime, value: String?) -> Change? {
            guard lifetime.includes(old) != lifetime.includes(new) else { return nil }
            let turn = lifetime.since > min(old, new) ? lifetime.since : lifetime.until ?? lifetime.since
            return Change(isAddition: lifetime.includes(new), path: field.path, value: value, version: versions[turn])
        }
        if let whole = change(field.lifetime, value: nil) { return [whole] }
        guard field.lifetime.includes(new) else { return [] }
        let children = field.members + (field.items.map { [$0] } ?? [])
        return field.constants.compactMap { change($0.lifetime, value: $0.text) }
            + children.flatMap { changes(in: fields[$0], from: old, to: new) }
    }

    /// One version as plain JSON Schema 2020-12, free of our annotations and of all references but circular ones.
    package func plainSchema(version: Int) -> JSON {
        var schema = SchemaDraft.dialect.overlaid(with: plain(source, of: root, version: version))
        schema["title"] = .string("\(title) (\(name)@\(versions[version].id))")
        return schema
    }

    private func pointer(to field: Field) -> String {
        guard let parent = field.parent.map({ fields[$0] }) else { return "#" }
        let step =
            parent.items == field.id
            ? "items"
            : parent.mapValues == field.id ? "additionalProperties" : "properties/" + JSONPointer.step(for: field.name)
        return pointer(to: parent) + "/" + step
    }

    private func plain(_ annotated: JSON, of field: Field, version: Int) -> JSON {
        guard let keywords = annotated.members else { return annotated }
        var schema = JSON.object(keywords.filter { !$0.key.hasPrefix("x-") })
        if let outer = field.repeats {
            schema["if"] = ["type": ["object", "array"]]
            schema["then"] = ["$ref": pointer(to: fields[outer])]
        }
        if field.essentials.allowsOtherValues {
            schema["enum"] = nil
        } else if let values = annotated["enum"]?.array {
            let absent = field.constants.filter { !$0.lifetime.includes(version) }.map(\.text)
            schema["enum"] = .array(values.filter { !absent.contains($0.scalarText ?? "null") })
        }
        if let properties = annotated["properties"] {
            let members = field.members.map { fields[$0] }.filter { $0.lifetime.includes(version) }
            schema["properties"] = .object(
                members.compactMap { member in
                    properties[member.name].map { JSON.Member(member.name, plain($0, of: member, version: version)) }
                })
            schema["required"] = annotated["required"]?.array?.filter { members.map(\.name.json).contains($0) }.json
        }
        if let items = annotated["items"], let id = field.items {
            schema["items"] = plain(items, of: fields[id], version: version)
        }
        if let others = annotated["additionalProperties"], case .described(let id) = field.others {
            schema["additionalProperties"] = plain(others, of: fields[id], version: version)
        }
        let patterns = field.spellings.choices.compactMap(\.pattern)
        if !patterns.isEmpty, schema["pattern"] == nil {
            schema["pattern"] = .string("^(" + patterns.joined(separator: "|") + ")$")
        }
        if field.spellings.contains(.millis), !field.spellings.contains(.seconds), schema["not"] == nil {
            schema["not"] = ["type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 100_000_000_000]
        }
        return schema
    }
}
