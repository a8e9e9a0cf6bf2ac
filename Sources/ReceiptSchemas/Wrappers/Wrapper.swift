import ReceiptWire

/// Where a client plugin puts the store's document among keys of its own: one file with `x-wrapper`.
package struct Wrapper: Sendable {
    /// The document in one record, and the signature that belongs to it.
    package struct Contents {
        /// The keys that lead to the document.
        package let keys: [String]
        package let document: Value
        package let signature: Bytes?
    }

    /// Dotted paths, of which an object must have one.
    let marks: [[String]]
    /// The most telling first.
    private let documents: [[String]]
    private let signatures: [[String]]

    init(_ description: SchemaText) throws(SchemaError) {
        try description.rejectKeys(outside: ["x-wrapper", "description", "marks", "documents", "signatures"])
        func paths(_ list: SchemaText) throws(SchemaError) -> [[String]] {
            let paths = try list.strings().map { $0.split(separator: ".").map(String.init) }
            guard !paths.isEmpty, !paths.contains([]) else { throw list.error("expected a list of dotted keys") }
            return paths
        }
        marks = try paths(description.required("marks"))
        documents = try paths(description.required("documents"))
        signatures = try description["signatures"].map(paths) ?? []
    }

    /// Nil if the object is not this wrapper, or holds no document.
    func contents(of object: Value) -> Contents? {
        guard marks.contains(where: { object[keys: $0] != nil }) else { return nil }
        let candidates = documents.compactMap { keys in object[keys: keys].map { (keys: keys, value: $0) } }
        let filled = candidates.filter { $0.value.kind == .object || ($0.value.kind == .string && !$0.value.isEmpty) }
        // A key may hold the document on one platform, and a mere token on the other.
        guard let (keys, document) = filled.first(where: { $0.value.startsLikeDocument }) ?? filled.last else {
            return nil
        }
        let signature = signatures.lazy.compactMap { object[keys: $0] }.first { $0.kind == .string }
        return Contents(keys: keys, document: document, signature: signature?.bytes)
    }
}

/// Every wrapper that a run knows.
struct WrapperSet: Sendable {
    private let wrappers: [Wrapper]
    /// The first key of each mark, so that one pass over an object's keys rules them all out.
    private let firstKeys: KeyTable

    /// A description whose name is already known extends that one. The team's own are tried first.
    init(_ files: [(path: String, json: JSON)]) throws(SchemaError) {
        var byName: [String: (place: Int, json: JSON, wrapper: Wrapper)] = [:]
        for (place, (path, json)) in files.enumerated() {
            do throws(SchemaError) {
                let name = try SchemaText(json: json).required("x-wrapper").string()
                let whole = byName[name]?.json.overlaid(with: json) ?? json
                byName[name] = (place, whole, try Wrapper(SchemaText(json: whole)))
            } catch {
                throw error.found(in: path)
            }
        }
        wrappers = byName.values.sorted { $0.place > $1.place }.map(\.wrapper)
        firstKeys = KeyTable(Set(wrappers.flatMap(\.marks).map { $0[0] }).map { (scope: 0, key: $0, value: 0) })
    }

    func contents(of object: Value) -> Wrapper.Contents? {
        let marked = firstKeys.withLookup { keys in
            object.document.withTape { $0.firstMember(of: object.index) { keys.value(of: $0, in: 0) != nil } }
        }
        return marked == nil ? nil : wrappers.lazy.compactMap { $0.contents(of: object) }.first
    }
}

extension Value {
    private var isJSON: Bool { kind == .object || bytes.trimmed.first == .openBrace }

    fileprivate var startsLikeDocument: Bool { isJSON || bytes.startsLikeSignedDocument }
}

extension Bytes {
    /// How a JWS, a PKCS#7 receipt and an iOS 6 receipt start in base64.
    package var startsLikeSignedDocument: Bool { hasPrefix("eyJ") || hasPrefix("MI") || hasPrefix("ewo") }
}
