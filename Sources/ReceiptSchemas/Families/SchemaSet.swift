import ReceiptWire

/// Every family that a run knows.
package final class SchemaSet: Sendable {
    /// In order of name.
    package let families: [Family]
    private let builtInNames: Set<String>
    private let recognizer: Recognizer

    /// Compiles the schemas that are built into the program, and then the user's own.
    ///
    /// A file whose `x-family` is already known extends that family. One without `x-family` only holds definitions.
    package init(adding ownFiles: [SchemaFile] = []) throws(SchemaError) {
        let builtIn = EmbeddedSchemas.files.map { path, text in
            SchemaFile(path: path, text: text.withUTF8Buffer(Bytes.init))
        }
        let files = try (builtIn + ownFiles).map { file throws(SchemaError) in
            (path: file.path, json: try file.parsed())
        }
        var resolver = ReferenceResolver(files: Dictionary(files) { _, last in last })
        var compiled: [String: Family] = [:]
        for (path, json) in files where json["x-family"] != nil || json["$defs"] == nil {
            do throws(SchemaError) {
                let name = try SchemaText(json: json).required("x-family").string()
                if compiled[name] == nil, json["x-versions"] == nil {
                    throw SchemaText(json: json).error(
                        "'x-versions' is missing, and there is no family '\(name)' to extend"
                            + name.suggestion(among: compiled.keys))
                }
                let schema = try resolver.resolve(SchemaText(json: json), in: path)
                compiled[name] = try Family(SchemaText(json: compiled[name]?.source.overlaid(with: schema) ?? schema))
            } catch {
                throw error.found(in: path)
            }
        }
        families = compiled.values.sorted { $0.name < $1.name }
        builtInNames = Set(files.prefix(builtIn.count).compactMap { $0.json["x-family"]?.string })
        recognizer = Recognizer(families)
        for family in families {
            for field in family.fields {
                guard let unknown = field.documents.first(where: { compiled[$0] == nil }) else { continue }
                throw SchemaError(file: family.name, at: field.path, "x-document names the unknown family '\(unknown)'")
            }
        }
    }

    package subscript(name: String) -> Family? { families.first { $0.name == name } }

    package func hasDetachedSignature(_ family: String?) -> Bool {
        family.flatMap { self[$0] }?.hasDetachedSignature ?? false
    }

    /// Apple's comes first, and then the team's own.
    package func families(in envelope: Family.Envelope) -> [Family] {
        let all = families.filter { $0.envelope == envelope }
        return all.filter { builtInNames.contains($0.name) } + all.filter { !builtInNames.contains($0.name) }
    }

    /// The family whose marks a JSON document bears most of.
    package func recognize(_ document: Value) -> Recognition? { recognizer.recognize(document) }
}
