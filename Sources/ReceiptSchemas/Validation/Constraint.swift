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

    /// Whether it applies any subschema, to the same value or to one inside it.
    var hasSubschemas: Bool {
        switch self {
        case .members, .items, .all, .holding, .conditional: true
        case .never, .type, .oneOfValues, .required, .itemCount, .length, .pattern, .bound: false
        }
    }
}

/// One schema or subschema, compiled.
struct Subschema: Sendable {
    var constraints: [Constraint] = []
    /// Whether a `$ref` leads to it. Only then can it be applied to one value more than once.
    var isReferenced: Bool = false

    /// Whether applying it again would repeat the work of other subschemas too.
    var canMultiply: Bool { isReferenced && constraints.contains(where: \.hasSubschemas) }
}
