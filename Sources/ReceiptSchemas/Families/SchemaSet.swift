import ReceiptWire
import Synchronization

/// Every family that a run knows.
package final class SchemaSet: Sendable {
    /// In order of name.
    package let sources: [FamilySource]
    /// The top-level keys by which a team's own families are recognized.
    package let ownTopKeys: Set<String>
    private let builtInNames: Set<String>
    private let recognizer: Recognizer
    /// For keys in any letter case. It is made for the first record that needs it.
    private let foldedRecognizer: Mutex<Recognizer?> = Mutex(nil)
    private let wrappers: WrapperSet

    /// Compiles the schemas that are built into the program, and then the user's own.
    ///
    /// A file whose `x-family` is already known extends that family. One without `x-family` only holds definitions,
    /// or describes a wrapper.
    package init(adding ownFiles: [SchemaFile] = []) throws(SchemaError) {
        let builtIn = EmbeddedSchemas.files.map { path, text in
            SchemaFile(path: path, text: text.withUTF8Buffer(Bytes.init))
        }
        let files = try (builtIn + ownFiles).map { file throws(SchemaError) in
            (path: file.path, json: try file.parsed())
        }
        // A team's file may have the same path as a built-in one, and must not change what that means.
        let ofBuiltIn = ReferenceResolver(
            files: Dictionary(uniqueKeysWithValues: files.prefix(builtIn.count).map { ($0.path, $0.json) }))
        var ofAll = ReferenceResolver(files: Dictionary(files) { _, last in last })
        let names = Set(files.compactMap { $0.json["x-family"]?.string }).sorted()
        var known: [String: FamilySource] = [:]
        wrappers = try WrapperSet(files.filter { $0.json["x-wrapper"] != nil })
        for (place, (path, json)) in files.enumerated()
        where json["x-family"] != nil || (json["$defs"] == nil && json["x-wrapper"] == nil) {
            do throws(SchemaError) {
                let name = try SchemaText(json: json).required("x-family").string()
                if known[name] == nil, json["x-versions"] == nil {
                    throw SchemaText(json: json).error(
                        "'x-versions' is missing, and there is no family '\(name)' to extend"
                            + name.suggestion(among: known.keys))
                }
                let isBuiltIn = place < builtIn.count
                var schema = isBuiltIn ? json : try ofAll.resolve(SchemaText(json: json), in: path)
                if let extended = known[name] { schema = try extended.compile().source.overlaid(with: schema) }
                let source = try FamilySource(
                    SchemaText(json: schema), in: path, resolver: ofBuiltIn, number: names.prefix { $0 != name }.count)
                if !isBuiltIn { try Self.requireKnownDocuments(in: try source.compile(), among: names) }
                known[name] = source
            } catch {
                throw error.found(in: path)
            }
        }
        sources = known.values.sorted { $0.number < $1.number }
        let builtInNames = Set(files.prefix(builtIn.count).compactMap { $0.json["x-family"]?.string })
        self.builtInNames = builtInNames
        let ownRules = sources.filter { !builtInNames.contains($0.name) }.flatMap(\.recognitionRules)
        ownTopKeys = Set(ownRules.flatMap(\.marks).compactMap(\.keys.first))
        recognizer = Recognizer(sources)
    }

    private static func requireKnownDocuments(in family: Family, among names: [String]) throws(SchemaError) {
        if let unknown = family.errorOf.first(where: { !names.contains($0) }) {
            throw SchemaError(
                file: family.name, "x-error-of names the unknown family '\(unknown)'" + unknown.suggestion(among: names)
            )
        }
        for field in family.fields {
            guard let unknown = field.documents.first(where: { !names.contains($0) }) else { continue }
            throw SchemaError(
                file: family.name, at: field.path,
                "x-document names the unknown family '\(unknown)'" + unknown.suggestion(among: names))
        }
    }

    /// In order of name. This compiles them all.
    package var families: [Family] { sources.map(\.family) }

    package subscript(name: String) -> Family? { sources.first { $0.name == name }?.family }

    package func signing(of family: String?) -> Family.Signing? { family.flatMap { self[$0] }?.signing }

    package var hasOwnFamilies: Bool { sources.count > builtInNames.count }

    /// The family whose marks a document bears most of, if it is a team's own.
    package func ownFamily(of document: Value) -> Family? {
        recognize(document).flatMap { builtInNames.contains($0.family.name) ? nil : $0.family }
    }

    /// Apple's comes first, and then the team's own.
    package func families(in envelope: Family.Envelope) -> [Family] {
        let all = sources.filter { $0.envelope == envelope }.map(\.family)
        return all.filter { builtInNames.contains($0.name) } + all.filter { !builtInNames.contains($0.name) }
    }

    /// The family whose marks a JSON document bears most of.
    package func recognize(_ document: Value) -> Recognition? { recognizer.recognize(document) }

    /// The same, whatever the letter case of its keys and whatever joins their words.
    func recognizeIgnoringKeyCase(_ document: Value) -> Recognition? {
        let folded = foldedRecognizer.withLock { folded in
            folded = folded ?? Recognizer(sources) { $0.folded }
            return folded
        }
        return folded?.recognize(document.withFoldedKeys)
    }

    /// What an object holds, if it is a client plugin's wrapper.
    package func contents(ofWrapper object: Value) -> Wrapper.Contents? { wrappers.contents(of: object) }
}
