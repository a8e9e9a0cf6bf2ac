import ReceiptWire

/// XML and forms cannot say what is a list, an object or a number, so the schema says it for them.
extension Family {
    func typed(body: Value) -> Value {
        DocumentBuilder.document(of: typed(body.json, as: root), syntax: body.document.syntax).root
    }

    private func typed(_ value: JSON, as field: Field) -> JSON {
        guard value != .null else { return value }
        let field = field.repeats.map { fields[$0] } ?? field
        if let items = field.items.map({ fields[$0] }) {
            // XML and forms have no list of lists, and a schema may describe one without end.
            let isNested = (items.repeats.map { fields[$0] } ?? items).items != nil
            return .array((value.array ?? [value]).map { isNested ? $0 : typed($0, as: items) })
        }
        if let text = value.string { return typed(text: text, as: field) }
        guard let members = value.members else { return value }
        return .object(
            members.flatMap { member in
                let child = self.field(at: field.path.member(member.key)) ?? field.mapValues.map { fields[$0] }
                return child.map { typed(member, as: $0) } ?? [member]
            })
    }

    /// A name that comes twice where the schema has no list is a repeated key, and no change of type.
    private func typed(_ member: JSON.Member, as field: Field) -> [JSON.Member] {
        let values = field.types.contains(.array) ? [member.value] : member.value.array ?? [member.value]
        return values.flatMap { value in
            let parts = value.members ?? []
            let attributes = parts.filter { $0.key.hasPrefix(XMLNames.attributePrefix) }
            let text = value[XMLNames.text]
            guard !attributes.isEmpty, attributes.count + (text == nil ? 0 : 1) == parts.count,
                !field.types.contains(.object), !field.types.contains(.array)
            else { return [JSON.Member(member.key, typed(value, as: field))] }
            // An element's first attribute is an unknown field, and its text stays what it was.
            return [JSON.Member(member.key, typed(text ?? "".json, as: field))]
                + attributes.map { JSON.Member(member.key.member($0.key), $0.value) }
        }
    }

    private func typed(text: String, as field: Field) -> JSON {
        guard !field.types.contains(.string) else { return text.json }
        if field.types.contains(.object) {
            if text.isEmpty { return [:] }
            let inner = self.field(at: field.path.member(XMLNames.text))
            return inner.map { .object([JSON.Member(XMLNames.text, typed(text: text, as: $0))]) } ?? text.json
        }
        if text.isEmpty, field.types.contains(.null) { return .null }
        guard let scalar = try? Document.json(text.utf8Bytes).root, !scalar.isContainer,
            field.types.admits(JSONType(scalar))
        else { return text.json }
        return scalar.json
    }
}
