import ReceiptWire

/// The types of JSON Schema.
package enum JSONType: UInt8, NamedChoice, Sendable {
    case null, boolean, integer, number, string, array, object

    /// The narrowest type of a value. As JSON Schema has it, `1.0` is an integer.
    package init(_ value: Value) { self = value.document.withTape { JSONType(at: value.index, of: $0) } }

    @inline(__always)
    init(at index: Int, of tape: Tape) {
        switch tape.kind(at: index) {
        case .null: self = .null
        case .boolean: self = .boolean
        case .string, .binary: self = .string
        case .array: self = .array
        case .object: self = .object
        case .number:
            let isWhole = tape.withSpan(at: index) { text in
                Spelling.ofNumber(text) == .integer || Double(text.text).map { $0 == $0.rounded() } == true
            }
            self = isWhole ? .integer : .number
        }
    }

    private static let names: [String] = ["null", "boolean", "integer", "number", "string", "array", "object"]

    package var name: String { Self.names[Int(rawValue)] }
}

extension ChoiceSet<JSONType> {
    static let any: ChoiceSet<JSONType> = ChoiceSet(JSONType.allCases)

    @inline(__always)
    package func admits(_ type: JSONType) -> Bool { contains(type) || (type == .integer && contains(.number)) }
}
