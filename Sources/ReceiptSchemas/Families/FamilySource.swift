import ReceiptWire
import Synchronization

/// A family's schema as it was written, and the little that is needed of it before a record of it comes.
///
/// Compiling all built-in families takes as long as scanning a thousand records, and most runs meet two or three.
package final class FamilySource: Sendable {
    package let name: String
    package let store: String
    /// Its place in the `sources` of its set.
    package let number: Int
    let envelope: Family.Envelope
    let recognitionRules: [RecognitionRule]
    private let schema: JSON
    private let file: String
    private let resolver: ReferenceResolver
    private let compiled: AtomicLazyReference<Family> = AtomicLazyReference()

    init(_ schema: SchemaText, in file: String, resolver: ReferenceResolver, number: Int) throws(SchemaError) {
        self.file = file
        self.resolver = resolver
        let name = try schema.required("x-family").string()
        self.name = name
        self.number = number
        self.schema = schema.json
        store = try schema["x-store"]?.string() ?? String(name.prefix { $0 != "." })
        envelope = try schema["x-envelope"]?.choice() ?? .json
        let rules = envelope == .json ? try schema.required("x-recognize").elements() : []
        recognitionRules = try rules.map { rule throws(SchemaError) in
            try RecognitionRule(rule) { keys throws(SchemaError) in
                try resolver.types(at: keys[...], of: schema, in: file)
            }
        }
    }

    func compile() throws(SchemaError) -> Family {
        if let family = compiled.load() { return family }
        var resolver = resolver
        return compiled.storeIfNil(
            try Family(self, schema: SchemaText(json: resolver.resolve(SchemaText(json: schema), in: file))))
    }

    /// A team's own schemas are compiled as they are loaded, and the tests compile every built-in one.
    var family: Family {
        do { return try compile() } catch { preconditionFailure("the built-in schema of \(name) is broken: \(error)") }
    }
}
