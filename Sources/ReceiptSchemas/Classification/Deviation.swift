import ReceiptWire

/// One way in which a document departs from its schema. It holds no customer data.
package struct Deviation: Sendable {
    package enum Kind: String, Sendable {
        case unknownField = "unknown-field"
        case missingField = "missing-field"
        case typeChanged = "type-changed"
        case unknownValue = "unknown-value"
        case formatChanged = "format-changed"
        case duplicateKey = "duplicate-key"
        /// A field should hold a signed document, and what it holds cannot be opened.
        case unreadable
    }

    package let kind: Kind
    /// Dotted, with `[]` for list items.
    package let path: String
    /// The unknown constant, or the name of the new type or spelling.
    package let value: String?
    /// A further fact that does not make it a different deviation, such as an unknown field's type.
    package let detail: String?

    package init(_ kind: Kind, at path: String, value: String? = nil, detail: String? = nil) {
        self.kind = kind
        self.path = path
        self.value = value
        self.detail = detail
    }

    static func unknownField(_ value: Value, at path: String) -> Deviation {
        let spelling = Spelling(of: value, as: .described)
        let type = typeName(of: value)
        let isPlain = value.kind != .string || spelling == .text
        return Deviation(.unknownField, at: path, detail: isPlain ? type : "\(type), \(spelling.name)")
    }

    static func typeChanged(_ value: Value, at path: String) -> Deviation {
        Deviation(.typeChanged, at: path, value: typeName(of: value))
    }

    static func unknownValue(_ value: Value, at path: String) -> Deviation {
        Deviation(.unknownValue, at: path, value: value.isContainer ? typeName(of: value) : value.text.maskedIfData)
    }

    private static func typeName(of value: Value) -> String { value.tag?.description ?? JSONType(value).name }
}

/// The distinct deviations of one document, in the order met, up to a bound.
package struct Deviations: Sendable {
    package static let limit: Int = 256

    package private(set) var listed: [Deviation] = []
    /// Whether the document had more than could be listed.
    package private(set) var isOverflowing: Bool = false

    package var isEmpty: Bool { listed.isEmpty }

    package mutating func add(_ deviation: @autoclosure () -> Deviation) {
        guard !isOverflowing else { return }
        let new = deviation()
        guard !listed.contains(where: { $0.kind == new.kind && $0.path == new.path && $0.value == new.value }) else {
            return
        }
        if listed.count < Self.limit { listed.append(new) } else { isOverflowing = true }
    }

    mutating func add(contentsOf others: Deviations) {
        for deviation in others.listed { add(deviation) }
        isOverflowing = isOverflowing || others.isOverflowing
    }
}

extension String {
    /// The path of a member of the object at this path.
    package func member(_ name: String) -> String { isEmpty ? name : self + "." + name }
}
