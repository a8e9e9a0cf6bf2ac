import Foundation
import ReceiptWire

/// One keyword of JSON Schema 2020-12, compiled. Subschemas are indices, so that references can form cycles.
enum Constraint: Sendable {
    case never
    case type(ChoiceSet<JSONType>)
    case oneOfValues([JSON])
    case members(named: KeyTable, others: Int?)
    case required([String], ifPresent: String?)
    case items(Int)
    case itemCount(ClosedRange<Int>)
    case length(ClosedRange<Int>)
    case pattern(NSRegularExpression)
    /// A number must compare with the limit in one of these ways.
    case bound(limit: String, allowed: [ComparisonResult])
    case all([Int])
    /// How many of the subschemas may hold: `anyOf`, `oneOf` and `not`.
    case holding(ClosedRange<Int>, of: [Int])
    case conditional(Int, then: Int?, else: Int?)

    /// The subschemas that apply to the same value, among which a cycle would never end.
    var appliedInPlace: [Int] {
        switch self {
        case .all(let schemas), .holding(_, let schemas): schemas
        case .conditional(let condition, let then, let otherwise): [condition, then, otherwise].compactMap(\.self)
        default: []
        }
    }
}

struct ConstraintCompiler {
    static let assertions: Set<String> = [
        "type", "enum", "const", "properties", "additionalProperties", "required", "dependentRequired", "items",
        "minItems", "maxItems", "minLength", "maxLength", "pattern", "minimum", "maximum", "exclusiveMinimum",
        "exclusiveMaximum", "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "$ref",
    ]
    static let remarks: Set<String> = [
        "$schema", "$defs", "$comment", "title", "description", "default", "examples", "deprecated",
    ]

    private let root: SchemaText
    private var indices: [String: Int] = [:]
    private var schemas: [[Constraint]] = []

    /// The constraints of every subschema. The root's come first.
    static func compile(_ root: SchemaText) throws(SchemaError) -> [[Constraint]] {
        var compiler = ConstraintCompiler(root: root)
        _ = try compiler.index(of: root)
        var cleared: Set<Int> = []
        for index in compiler.schemas.indices { try compiler.rejectCycle(from: index, path: [], cleared: &cleared) }
        return compiler.schemas
    }

    private func rejectCycle(from index: Int, path: [Int], cleared: inout Set<Int>) throws(SchemaError) {
        guard !cleared.contains(index) else { return }
        guard !path.contains(index) else {
            throw SchemaError(at: indices.first { $0.value == index }?.key ?? "", "'$ref' leads in a circle")
        }
        for next in schemas[index].flatMap(\.appliedInPlace) {
            try rejectCycle(from: next, path: path + [index], cleared: &cleared)
        }
        cleared.insert(index)
    }

    private mutating func index(of schema: SchemaText) throws(SchemaError) -> Int {
        if let known = indices[schema.pointer] { return known }
        let index = schemas.count
        indices[schema.pointer] = index
        schemas.append([])
        if let verdict = schema.json.boolean {
            schemas[index] = verdict ? [] : [.never]
        } else {
            var ours = try schema.members().map(\.key).filter { $0.hasPrefix("x-") }
            if schema.pointer == root.pointer { ours.append("$id") }
            try schema.rejectKeys(outside: Self.assertions.union(Self.remarks).union(ours))
            for (_, definition) in try schema["$defs"]?.members() ?? [] { _ = try self.index(of: definition) }
            let constraints = try Self.onScalars(schema) + onContainers(schema) + combinations(schema)
            schemas[index] = constraints
        }
        return index
    }

    private mutating func index(ifPresent schema: SchemaText?) throws(SchemaError) -> Int? {
        if let schema { try index(of: schema) } else { nil }
    }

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
            named.append((0, name, try index(of: member)))
        }
        let others = try index(ifPresent: schema["additionalProperties"])
        if !named.isEmpty || others != nil {
            constraints.append(.members(named: KeyTable(named), others: others))
        }
        if let names = try schema["required"]?.strings() { constraints.append(.required(names, ifPresent: nil)) }
        for (trigger, names) in try schema["dependentRequired"]?.members() ?? [] {
            constraints.append(.required(try names.strings(), ifPresent: trigger))
        }
        if let items = try index(ifPresent: schema["items"]) { constraints.append(.items(items)) }
        if let least = try schema["minItems"]?.count() { constraints.append(.itemCount(least...Int.max)) }
        if let most = try schema["maxItems"]?.count() { constraints.append(.itemCount(0...most)) }
        return constraints
    }

    private mutating func combinations(_ schema: SchemaText) throws(SchemaError) -> [Constraint] {
        var constraints: [Constraint] = []
        if let reference = schema["$ref"] {
            guard let target = root.following(try reference.string()) else {
                throw reference.error("expected a pointer into this file, such as #/$defs/name")
            }
            constraints.append(.all([try index(of: target)]))
        }
        for keyword in ["allOf", "anyOf", "oneOf"] {
            guard let list = schema[keyword] else { continue }
            var parts: [Int] = []
            for part in try list.elements() { parts.append(try index(of: part)) }
            constraints.append(
                keyword == "allOf" ? .all(parts) : .holding(keyword == "anyOf" ? 1...Int.max : 1...1, of: parts))
        }
        if let negated = try index(ifPresent: schema["not"]) { constraints.append(.holding(0...0, of: [negated])) }
        let (then, otherwise) = (try index(ifPresent: schema["then"]), try index(ifPresent: schema["else"]))
        if let condition = try index(ifPresent: schema["if"]) {
            constraints.append(.conditional(condition, then: then, else: otherwise))
        }
        return constraints
    }
}
