import ReceiptWire

extension Family {
    /// The `--schemas` extension that would teach this family a field. Nil if the name had to be masked.
    ///
    /// - Parameters:
    ///   - path: Where the field is.
    ///   - types: The types that it came in.
    package func schemaExtension(fieldAt path: String, types: Set<ValueType>) -> JSON? {
        let types = types.sorted { $0.name < $1.name }
        let name = String(path.split(separator: ".").last ?? "")
        guard envelope == .pkcs7 else {
            return schemaExtension(["type": types.count == 1 ? types[0].name.json : types.map(\.name).json], at: path)
        }
        let tag: BERTag? = if case .asn1(let tag) = types.first { tag } else { nil }
        return schemaExtension(
            JSON(omittingNil: [
                "type": tag == .integer ? "integer" : "string", "x-attribute": Int(name), "x-tag": tag?.description,
            ]),
            at: path)
    }

    /// The `--schemas` extension that would teach an enum a value. Nil if the value had to be masked.
    package func schemaExtension(value: String, at path: String) -> JSON? {
        guard value != .mask, let field = field(at: path) else { return nil }
        let isNumber = !field.types.contains(.string) && Int(value) != nil
        return schemaExtension(["enum": [isNumber ? JSON.number(value) : value.json]], at: path)
    }

    private func schemaExtension(_ definition: JSON, at path: String) -> JSON? {
        var steps = path.split(separator: ".")
        // The attribute of an element that is described as plain text is a key beside that element.
        if let element = field(at: steps.dropLast().joined(separator: ".")), !element.types.contains(.object) {
            steps = steps.dropLast(2) + [steps.suffix(2).joined(separator: ".")[...]]
        }
        let isInCircle = fields.contains { $0.repeats != nil && path.hasPrefix($0.path + ".") }
        guard !steps.contains(Substring(String.mask)), !isInCircle else { return nil }
        let nested = steps.reversed().reduce(definition) { inner, step in
            let isList = step.hasSuffix("[]")
            return [
                "properties": JSON.object([
                    JSON.Member(String(step.dropLast(isList ? 2 : 0)), isList ? ["items": inner] : inner)
                ])
            ]
        }
        return JSON.object([JSON.Member("x-family", name.json)]).overlaid(with: nested)
    }
}
