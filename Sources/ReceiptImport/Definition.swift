import ReceiptSchemas
import ReceiptWire

/// What a description says of one value, with `allOf` and unions already merged.
struct Definition: Sendable {
    /// Nil for any.
    var types: Set<JSONType>?
    /// It may be null too, whatever its types.
    var isNullable: Bool = false
    /// The `enum`, without null.
    var values: [JSON]?
    var spellings: [Spelling]?
    /// Whether it is an `int64` in a string, which unlike the spelling `digits` may have a sign.
    var isSignedDigits: Bool = false
    /// The address of the named schema that describes it, if it is an object.
    var reference: String?
    var properties: [(name: String, definition: Definition)] = []
    var required: [String] = []
    /// None or one each.
    var items: [Definition] = []
    var mapValues: [Definition] = []
    /// Whether the description itself allows members that it does not name.
    var isOpen: Bool = false

    static let openObject: Definition = Definition(types: [.object], isOpen: true)

    var describesMembers: Bool { reference != nil || !properties.isEmpty || !mapValues.isEmpty }
    var hasScalars: Bool { types.map { !$0.isSubset(of: [.object, .array]) } ?? true }

    var children: [Definition] { properties.map(\.definition) + items + mapValues }

    /// The keys that can recognize it as a record. A mark must be either an object, or a list, or a scalar.
    var marks: (marks: [SchemaDraft.Mark], areRequired: Bool) {
        let usable = properties.filter { name, value in
            let isContainer = value.types.map { !$0.isDisjoint(with: [.object, .array]) } ?? true
            return !name.contains(".") && (!isContainer || (value.types?.count == 1 && !value.isNullable))
        }
        let steady = usable.filter { required.contains($0.name) && !$0.definition.isNullable }
        let areRequired = steady.count >= 2
        // A constant tells this object from others that have the same keys, as events of one vendor do.
        let marks = (areRequired ? steady : usable).flatMap { name, value -> [SchemaDraft.Mark] in
            [(name, nil)] + (value.values?.count == 1 ? [(name, value.values?.first)] : [])
        }
        return (marks.filter { $0.constant != nil } + marks.filter { $0.constant == nil }, areRequired)
    }
}
