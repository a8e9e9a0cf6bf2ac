import ReceiptWire

/// What one of the user's own services accepts of one family: plain JSON Schema, and the list orders that it assumes.
package struct Contract: Sendable {
    /// The schema's `title`.
    package let consumer: String
    package let family: Family
    /// By the path of a list of purchases.
    package private(set) var orders: [String: ListOrder] = [:]
    private let validator: Validator

    package init(_ file: SchemaFile, schemas: SchemaSet) throws(SchemaError) {
        do throws(SchemaError) {
            let schema = SchemaText(json: try file.parsed())
            consumer = try schema.required("title").string()
            let name = try schema.required("x-family")
            guard let family = schemas[try name.string()] else {
                throw name.error("unknown family" + (try name.string()).suggestion(among: schemas.families.map(\.name)))
            }
            self.family = family
            validator = try Validator(schema)
            try readOrders(in: schema)
        } catch {
            throw error.found(in: file.path)
        }
    }

    /// Visits each subschema once for each path of the family at which it applies.
    private mutating func readOrders(in root: SchemaText) throws(SchemaError) {
        var pending = [(path: "", schema: root)]
        var visited: Set<[String]> = []
        while let (path, schema) = pending.popLast() {
            guard visited.insert([path, schema.pointer]).inserted else { continue }
            try readOrder(of: schema, at: path)
            guard family.field(at: path) != nil else { continue }
            var inner = try (schema["properties"]?.members() ?? []).map { (path.member($0.key), $0.value) }
            if let items = schema["items"] { inner.append((path + "[]", items)) }
            if let target = schema["$ref"]?.json.string.flatMap(root.following) { inner.append((path, target)) }
            inner += try (schema["allOf"]?.elements() ?? []).map { (path, $0) }
            for (path, schema) in inner.reversed() { pending.append((path, schema)) }
        }
    }

    private mutating func readOrder(of schema: SchemaText, at path: String) throws(SchemaError) {
        let field = family.field(at: path)
        for key in (schema.json.members ?? []).map(\.key)
        where key.hasPrefix("x-") && key != "x-order" && key.nearest(among: ["x-order"]) != nil {
            throw schema.error("'\(key)' is not supported; did you mean 'x-order'?")
        }
        if let order = schema["x-order"] {
            guard field?.items.map({ family.fields[$0].entity }) == .purchase else {
                throw order.error("'\(path)' is not a list of purchases in \(family.name)")
            }
            orders[path] = try order.choice()
        }
    }

    /// A value is only shown if the family's schema says that it is nobody's data.
    package func breaches(in document: Value) -> [Deviation] {
        validator.deviations(of: document).listed.map { breach in
            guard case .unknownValue = breach.kind else { return breach }
            let field = family.field(at: breach.path)
            let isPublic = field?.constants.isEmpty == false || field?.role == .productID || field?.role == .bundleID
            return isPublic ? breach : Deviation(.unknownValue(.mask), at: breach.path)
        }
    }
}
