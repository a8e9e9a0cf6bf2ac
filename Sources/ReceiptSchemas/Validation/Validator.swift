import Foundation
import ReceiptWire

/// Checks values against plain JSON Schema 2020-12. A keyword that it does not support is an error, never ignored.
package struct Validator: Sendable {
    /// A subschema applied to a value, which is known by its place in the document.
    private struct Application: Hashable {
        let schema: Int
        let value: Int
    }

    /// What one check has found, and which referenced subschemas it has already applied.
    private struct Pass {
        var deviations: Deviations = Deviations()
        var applied: Set<Application> = []
    }

    /// Whether subschemas hold. With this and `Pass.applied`, references that double at each level cost no
    /// more than their number.
    private typealias Verdicts = [Application: Bool]

    private let schemas: [Subschema]
    private let remembersVerdicts: Bool

    package init(_ schema: JSON) throws(SchemaError) { try self.init(SchemaText(json: schema)) }

    init(_ schema: SchemaText) throws(SchemaError) {
        schemas = try ConstraintCompiler.compile(schema)
        remembersVerdicts = schemas.contains(where: \.canMultiply)
    }

    /// Every way in which `value`, found at `path`, departs from the schema.
    package func deviations(of value: Value, at path: String = "") -> Deviations {
        var pass = Pass()
        var verdicts = Verdicts()
        check(value, against: 0, at: path, in: &pass, verdicts: &verdicts)
        return pass.deviations
    }

    private func holds(_ schema: Int, for value: Value, verdicts: inout Verdicts) -> Bool {
        let application = Application(schema: schema, value: value.index)
        if remembersVerdicts, let known = verdicts[application] { return known }
        var pass = Pass()
        check(value, against: schema, at: "", in: &pass, verdicts: &verdicts)
        if remembersVerdicts { verdicts[application] = pass.deviations.isEmpty }
        return pass.deviations.isEmpty
    }

    /// Whether the schema is nothing but a `required` that the value meets.
    private func isMetRequirement(_ schema: Int, of value: Value) -> Bool {
        let constraints = schemas[schema].constraints
        guard constraints.count == 1, case .required(let names, nil) = constraints[0] else { return false }
        return names.allSatisfy { value[$0] != nil }
    }

    /// The path is only spelled out for a deviation.
    private func check(
        _ value: Value, against schema: Int, at path: @autoclosure () -> String, in pass: inout Pass,
        verdicts: inout Verdicts
    ) {
        if schemas[schema].canMultiply {
            guard pass.applied.insert(Application(schema: schema, value: value.index)).inserted else { return }
        }
        for constraint in schemas[schema].constraints {
            switch constraint {
            case .never:
                pass.deviations.add(.unknownField(value, at: path()))
            case .type(let types):
                guard types.admits(JSONType(value)) else { return pass.deviations.add(.typeChanged(value, at: path())) }
            case .oneOfValues(let allowed):
                if !allowed.contains(where: value.equals) { pass.deviations.add(.unknownValue(value, at: path())) }
            case .members(let named, let others):
                for (key, member) in value.members {
                    if let known = named.value(of: key, in: 0) {
                        check(member, against: known, at: path().member(key.text), in: &pass, verdicts: &verdicts)
                    } else if let others {
                        // A key may be megabytes long, so it is masked once and not for each deviation under it.
                        let name = key.text.maskedIfData
                        check(member, against: others, at: path().member(name), in: &pass, verdicts: &verdicts)
                    }
                }
            case .required(let names, let trigger):
                guard value.kind == .object, trigger.map({ value[$0] != nil }) ?? true else { continue }
                for name in names where value[name] == nil {
                    pass.deviations.add(Deviation(.missingField, at: path().member(name)))
                }
            case .items(let item):
                for element in value.elements {
                    check(element, against: item, at: path() + "[]", in: &pass, verdicts: &verdicts)
                }
            case .all(let parts):
                for part in parts { check(value, against: part, at: path(), in: &pass, verdicts: &verdicts) }
            case .conditional(_, let then?, nil) where isMetRequirement(then, of: value):
                // With a `then` that holds and no `else`, the costlier `if` decides nothing.
                break
            case .conditional(let condition, let then, let otherwise):
                guard let branch = holds(condition, for: value, verdicts: &verdicts) ? then : otherwise else {
                    continue
                }
                check(value, against: branch, at: path(), in: &pass, verdicts: &verdicts)
            case .itemCount, .length, .pattern, .bound, .holding:
                guard let fault = fault(of: value, under: constraint, verdicts: &verdicts) else { continue }
                pass.deviations.add(Deviation(.constraintFailed(fault), at: path()))
            }
        }
    }

    private func fault(of value: Value, under constraint: Constraint, verdicts: inout Verdicts) -> Deviation
        .FailedConstraint?
    {
        switch (constraint, value.kind) {
        case (.itemCount(let allowed), .array):
            allowed.contains(value.elements.count { _ in true }) ? nil : .itemCount
        case (.length(let allowed), .string), (.length(let allowed), .binary):
            allowed.contains(value.text.unicodeScalars.count) ? nil : .length
        case (.pattern(let expression), .string), (.pattern(let expression), .binary):
            expression.matches(value.text) ? nil : .pattern
        case (.bound(let limit, let allowed), .number):
            allowed.contains(value.text.compare(asNumberWith: limit)) ? nil : .outOfRange
        case (.holding(let allowed, let parts), _):
            allowed.contains(parts.count { holds($0, for: value, verdicts: &verdicts) }) ? nil : .alternatives
        default:
            nil
        }
    }
}

extension NSRegularExpression {
    fileprivate func matches(_ text: String) -> Bool {
        firstMatch(in: text, range: NSRange(text.startIndex..., in: text)) != nil
    }
}

extension String {
    /// Whole numbers are compared as such, since ids and limits pass 2^53.
    fileprivate func compare(asNumberWith other: String) -> ComparisonResult {
        func order<Number: Comparable>(_ left: Number, _ right: Number) -> ComparisonResult {
            left == right ? .orderedSame : left < right ? .orderedAscending : .orderedDescending
        }
        if let left = Int128(self), let right = Int128(other) { return order(left, right) }
        return order(Double(self) ?? 0, Double(other) ?? 0)
    }
}

extension Value {
    /// Equality as JSON Schema has it: numbers by value, strings by code point, objects in any order.
    fileprivate func equals(_ other: JSON) -> Bool {
        switch (kind, other) {
        case (.null, .null): true
        case (.boolean, .boolean(let flag)): text == String(flag)
        case (.number, .number(let number)): text.compare(asNumberWith: number) == .orderedSame
        case (.string, .string(let string)): bytes.elementsEqual(string.utf8)
        case (.array, .array(let items)): elements.elementsEqual(items) { $0.equals($1) }
        case (.object, .object(let wanted)):
            members.count { _ in true } == wanted.count && wanted.allSatisfy { self[$0.key]?.equals($0.value) == true }
        default: false
        }
    }
}
