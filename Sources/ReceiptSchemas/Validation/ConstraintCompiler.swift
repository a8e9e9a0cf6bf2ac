import Foundation
import ReceiptWire

struct ConstraintCompiler {
    static let assertions: Set<String> = [
        "type", "enum", "const", "properties", "additionalProperties", "required", "dependentRequired", "items",
        "minItems", "maxItems", "minLength", "maxLength", "pattern", "minimum", "maximum", "exclusiveMinimum",
        "exclusiveMaximum", "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "$ref",
    ]
    static let annotationKeywords: Set<String> = [
        "$schema", "$defs", "$comment", "title", "description", "default", "examples", "deprecated",
    ]
    private static let keywords: Set<String> = assertions.union(annotationKeywords)

    private let root: SchemaText
    private var indices: [String: Int] = [:]
    private var texts: [SchemaText] = []
    private var schemas: [Subschema] = []

    /// Every subschema. The root comes first.
    static func compile(_ root: SchemaText) throws(SchemaError) -> [Subschema] {
        var compiler = ConstraintCompiler(root: root)
        // Subschemas are queued rather than entered, since references can make a chain of any length.
        var next = compiler.index(of: root)
        while next < compiler.texts.count {
            let constraints = try compiler.constraints(of: compiler.texts[next])
            compiler.schemas[next].constraints = constraints
            next += 1
        }
        var depths: [Int: Int] = [:]
        for index in compiler.schemas.indices { _ = try compiler.depth(of: index, within: [], known: &depths) }
        return compiler.schemas
    }

    /// How many levels of subschemas apply to one value. It refuses a circle, and more levels than a stack can take.
    private func depth(of index: Int, within enclosing: [Int], known: inout [Int: Int]) throws(SchemaError) -> Int {
        guard !enclosing.contains(index) else { throw texts[index].error("'$ref' leads in a circle") }
        guard enclosing.count + (known[index] ?? 0) <= Limits.nesting else {
            throw texts[enclosing.first ?? index].error(
                "'$ref', 'allOf' and their like lead more than \(Limits.nesting) levels deep from here")
        }
        if let depth = known[index] { return depth }
        var deepest = 0
        for next in schemas[index].constraints.flatMap(\.appliedInPlace) {
            deepest = max(deepest, 1 + (try depth(of: next, within: enclosing + [index], known: &known)))
        }
        known[index] = deepest
        return deepest
    }

    private mutating func index(of schema: SchemaText) -> Int {
        let pointer = schema.pointer
        if let known = indices[pointer] { return known }
        indices[pointer] = texts.count
        texts.append(schema)
        schemas.append(Subschema())
        return texts.count - 1
    }

    private mutating func index(referredToBy reference: SchemaText) throws(SchemaError) -> Int {
        let address = try reference.string()
        // Following an address searches all of `$defs`, and most addresses spell a pointer that is already known.
        let isPlain = address.hasPrefix("#") && !address.contains { $0 == "~" || $0 == "%" }
        if isPlain, let known = indices[root.pointer + address.dropFirst()] { return known }
        guard let target = root.following(address) else {
            throw reference.error("expected a pointer into this file, such as #/$defs/name")
        }
        return index(of: target)
    }

    private mutating func constraints(of schema: SchemaText) throws(SchemaError) -> [Constraint] {
        if let verdict = schema.json.boolean { return verdict ? [] : [.never] }
        var ours = try schema.members().map(\.key).filter { $0.hasPrefix("x-") }
        if schema.pointer == root.pointer { ours.append("$id") }
        try schema.rejectKeys(outside: Self.keywords.union(ours))
        for (_, definition) in try schema["$defs"]?.members() ?? [] { _ = index(of: definition) }
        return try Self.onScalars(schema) + onContainers(schema) + combinations(schema)
    }

    private mutating func index(ifPresent schema: SchemaText?) -> Int? { schema.map { index(of: $0) } }

    private static func onScalars(_ schema: SchemaText) throws(SchemaError) -> [Constraint] {
        var constraints: [Constraint] = []
        if let type = schema["type"] { constraints.append(.type(try ChoiceSet(type))) }
        if let values = schema["enum"] { constraints.append(.oneOfValues(try values.elements().map(\.json))) }
        if let value = schema["const"] { constraints.append(.oneOfValues([value.json])) }
        if let least = try schema["minLength"]?.count() { constraints.append(.length(least...Int.max)) }
        if let most = try schema["maxLength"]?.count() { constraints.append(.length(0...most)) }
        if let pattern = schema["pattern"] {
            let source = try pattern.string()
            guard let expression = try? NSRegularExpression(pattern: source.isEmpty ? "^" : source) else {
                throw pattern.error("expected a regular expression")
            }
            constraints.append(.pattern(expression))
        }
        let bounds: KeyValuePairs<String, [ComparisonResult]> = [
            "minimum": [.orderedSame, .orderedDescending], "exclusiveMinimum": [.orderedDescending],
            "maximum": [.orderedSame, .orderedAscending], "exclusiveMaximum": [.orderedAscending],
        ]
        for (keyword, allowed) in bounds {
            guard let limit = schema[keyword] else { continue }
            _ = try limit.number()
            constraints.append(.bound(limit: limit.json.compact, allowed: allowed))
        }
        return constraints
    }

    private mutating func onContainers(_ schema: SchemaText) throws(SchemaError) -> [Constraint] {
        var constraints: [Constraint] = []
        var named: [(scope: Int, key: String, value: Int)] = []
        for (name, member) in try schema["properties"]?.members() ?? [] {
            named.append((0, name, index(of: member)))
        }
        let others = index(ifPresent: schema["additionalProperties"])
        if !named.isEmpty || others != nil {
            constraints.append(.members(named: KeyTable(named), others: others))
        }
        if let names = try schema["required"]?.strings() { constraints.append(.required(names, ifPresent: nil)) }
        for (trigger, names) in try schema["dependentRequired"]?.members() ?? [] {
            constraints.append(.required(try names.strings(), ifPresent: trigger))
        }
        if let items = index(ifPresent: schema["items"]) { constraints.append(.items(items)) }
        if let least = try schema["minItems"]?.count() { constraints.append(.itemCount(least...Int.max)) }
        if let most = try schema["maxItems"]?.count() { constraints.append(.itemCount(0...most)) }
        return constraints
    }

    private mutating func combinations(_ schema: SchemaText) throws(SchemaError) -> [Constraint] {
        var constraints: [Constraint] = []
        if let reference = schema["$ref"] {
            let target = try index(referredToBy: reference)
            schemas[target].isReferenced = true
            constraints.append(.all([target]))
        }
        for keyword in ["allOf", "anyOf", "oneOf"] {
            guard let list = schema[keyword] else { continue }
            let parts = try list.elements().map { index(of: $0) }
            constraints.append(
                keyword == "allOf" ? .all(parts) : .holding(keyword == "anyOf" ? 1...Int.max : 1...1, of: parts))
        }
        if let negated = index(ifPresent: schema["not"]) { constraints.append(.holding(0...0, of: [negated])) }
        let then = index(ifPresent: schema["then"])
        let otherwise = index(ifPresent: schema["else"])
        if let condition = index(ifPresent: schema["if"]) {
            constraints.append(.conditional(condition, then: then, else: otherwise))
        }
        return constraints
    }
}
