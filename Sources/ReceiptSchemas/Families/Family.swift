import ReceiptWire

/// One kind of receipt in all its versions: a schema file, compiled.
package final class Family: Sendable {
    package enum Envelope: String, NamedChoice, Sendable {
        /// JSON, bare or as the payload of a JWS.
        case json
        case pkcs7, plist
    }

    /// How a family is signed, if that takes a key which only the user can give.
    package enum Signing: String, NamedChoice, Sendable {
        /// Beside the text, as Google Play does it.
        case sha1 = "SHA1withRSA"
        /// The same, as Huawei does it.
        case sha256 = "SHA256withRSA"
        /// In the envelope of Amazon's Simple Notification Service.
        case amazonSNS = "AmazonSNS"
    }

    package struct Version: Sendable {
        /// How far to trust the date.
        package enum Basis: String, NamedChoice, Sendable {
            case announced, approximate
            /// A first sighting, so the change may be years older.
            case seenBy = "seen-by"
        }

        package let id: String
        package let date: Day
        package let basis: Basis
        package let source: String

        /// "2023-10-26, App Store Server API changelog"
        package var citation: String {
            "\(basis == .seenBy ? "seen by " : basis == .approximate ? "about " : "")\(date), \(source)"
        }
    }

    package let name: String
    /// Its place in the `sources` of its set.
    package let number: Int
    package let title: String
    package let store: String
    package let envelope: Envelope
    /// Oldest first, and never empty.
    package let versions: [Version]
    /// The root comes first.
    package let fields: [Field]
    /// The environment of a document that names none.
    package let defaultEnvironment: StoreEnvironment?
    package let signing: Signing?
    /// What `mint` writes it in. A record of it may be in any.
    package let syntax: Syntax
    /// Whether its transaction ids are of orders, which may hold several products and count renewals after `..`.
    package let hasOrderIDs: Bool
    /// Whether its store has a newer format, to which customers may move.
    package let isLegacy: Bool
    /// The families in whose place it comes when a request fails.
    package let errorOf: [String]

    /// The texts that `Field.Implication` and its like point to.
    let meanings: [Meaning]
    let tables: Tables
    /// By the id of an entity's field or of the root, the roles that some field of it fills.
    let filledRoles: [RoleSet]

    /// The schema with its references resolved.
    let source: JSON
    private let idsByPath: [String: Int]

    init(_ source: FamilySource, schema: SchemaText) throws(SchemaError) {
        name = source.name
        number = source.number
        store = source.store
        envelope = source.envelope
        title = try schema["title"]?.string() ?? name
        defaultEnvironment = StoreEnvironment(rawValue: try schema["x-environment"]?.string() ?? "")
        if let stated = schema["x-environment"], ![.production, .sandbox].contains(defaultEnvironment) {
            throw stated.error("expected production or sandbox")
        }
        signing = try schema["x-signature"]?.choice()
        syntax = try schema["x-syntax"]?.choice() ?? .json
        hasOrderIDs = try schema["x-order-ids"]?.boolean() ?? false
        isLegacy = try schema["x-legacy"]?.boolean() ?? false
        errorOf = try schema["x-error-of"]?.strings() ?? []
        versions = try Self.versions(schema.required("x-versions"))
        var compiler = FieldCompiler(versions: versions)
        try compiler.compileRoot(schema)
        let fields = compiler.fields
        self.fields = fields
        idsByPath = Dictionary(fields.map { ($0.path, $0.id) }) { first, _ in first }
        meanings = compiler.meanings.map(Meaning.init)
        tables = Tables(fields)
        filledRoles = Self.filledRoles(of: fields)
        self.source = schema.json
    }

    /// Whether it can come with a signature beside it.
    package var hasDetachedSignature: Bool { signing == .sha1 || signing == .sha256 }

    /// Whether the store sends it unasked.
    package var isNotification: Bool { filledRoles[0].has(.notificationType) }

    /// Whether it is an API's answer to a request that failed.
    package var isError: Bool { !errorOf.isEmpty }

    package var root: Field { fields[0] }

    package func field(at path: String) -> Field? { idsByPath[path].map { fields[$0] } }

    package func member(of object: Field, named key: Value) -> Field? {
        tables.keys.value(of: key, in: object.id).map { fields[$0] }
    }

    /// How many of a document's top-level members the family knows in their type, and how many it does not.
    ///
    /// `hasStructure` tells whether a known one is a list, an object or a signed document.
    package func fit(ofMembersOf document: Value) -> (known: Int, foreign: Int, hasStructure: Bool) {
        tables.withBorrowed { tables in
            document.document.withTape { tape in
                var fit = (known: 0, foreign: 0, hasStructure: false)
                var key = document.index + 1
                while key < tape.end(of: document.index) {
                    defer { key = tape.end(of: key + 1) }
                    guard let id = tape.withSpan(at: key, { tables.keys.value(of: $0, in: 0) }),
                        tables.fields[id].types.admits(JSONType(at: key + 1, of: tape))
                    else {
                        fit.foreign += 1
                        continue
                    }
                    fit.known += 1
                    fit.hasStructure =
                        fit.hasStructure || tape.isContainer(at: key + 1) || !fields[id].documents.isEmpty
                }
                return fit
            }
        }
    }

    private static func versions(_ list: SchemaText) throws(SchemaError) -> [Version] {
        var versions: [Version] = []
        for entry in try list.elements() {
            try entry.rejectKeys(outside: ["id", "date", "basis", "source"])
            let date = try entry.required("date").day()
            let version = Version(
                id: try entry["id"]?.string() ?? date.description, date: date,
                basis: try entry["basis"]?.choice() ?? .announced, source: try entry.required("source").string())
            guard versions.allSatisfy({ $0.date <= date && $0.id != version.id }) else {
                throw entry.error("versions must be distinct and in order of date")
            }
            versions.append(version)
        }
        guard !versions.isEmpty else { throw list.error("expected at least one version") }
        return versions
    }
}

extension Family {
    /// A path with ASN.1 attributes by number, which is how it is stored: a later release may name them otherwise.
    package func storedPath(for path: String) -> String {
        translate(path, matching: \.name) { $0.attribute.map(String.init) }
    }

    package func path(forStored path: String) -> String {
        translate(path, matching: { $0.attribute.map(String.init) }, into: \.name)
    }

    private func translate(_ path: String, matching spelled: (Field) -> String?, into respelled: (Field) -> String?)
        -> String
    {
        guard envelope == .pkcs7 else { return path }
        var object: Field? = root
        let steps = path.split(separator: ".").map { step in
            let name = String(step.prefix { $0 != "[" })
            let field = object?.members.lazy.map { self.fields[$0] }.first { spelled($0) == name }
            object = field?.items.map { fields[$0] } ?? field
            return (field.flatMap(respelled) ?? name) + step.dropFirst(name.count)
        }
        return steps.joined(separator: ".")
    }
}

extension Syntax: NamedChoice {}
