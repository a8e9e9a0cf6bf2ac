import ReceiptWire

/// The type that a value came in.
package enum ValueType: Hashable, Sendable {
    case json(JSONType)
    case asn1(BERTag)
    /// One of which only the name is of interest: a rare ASN.1 tag, or a nested document of the wrong family.
    case other(name: String)

    init(of value: Value) {
        // Several rare tags share one description, and must then be equal.
        self = value.tag.map { ValueType(name: $0.description) } ?? .json(JSONType(value))
    }

    package init(name: String) {
        let jsonType = JSONType.allCases.first { $0.name == name }
        self = jsonType.map(Self.json) ?? BERTag(name: name).map(Self.asn1) ?? .other(name: name)
    }

    package var name: String {
        switch self {
        case .json(let type): type.name
        case .asn1(let tag): tag.description
        case .other(let name): name
        }
    }
}

/// All that is kept of what an unknown field holds.
package struct FieldContent: Hashable, Sendable {
    package let type: ValueType
    /// The form of a string that is more than plain text.
    package let spelling: Spelling?

    private static let separator: String = ", "

    init(of value: Value) {
        let form = value.kind == .string ? Spelling(of: value, as: .described) : .text
        type = ValueType(of: value)
        spelling = form == .text ? nil : form
    }

    package init?(name: String) {
        let words = name.split(separator: Self.separator).map(String.init)
        guard let first = words.first else { return nil }
        type = ValueType(name: first)
        spelling = words.dropFirst().first.flatMap(Spelling.init(name:))
    }

    /// "integer", or "string, uuid".
    package var name: String { type.name + (spelling.map { Self.separator + $0.name } ?? "") }
}
