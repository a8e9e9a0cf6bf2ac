import ReceiptWire

/// One way in which a document departs from its schema. It holds no customer data.
package struct Deviation: Sendable {
    package enum Kind: Hashable, Sendable {
        case unknownField
        case missingField
        case typeChanged(to: ValueType)
        /// The value is `*` if it looked like somebody's data.
        case unknownValue(String)
        case spellingChanged(to: Spelling)
        case constraintFailed(FailedConstraint)
        case duplicateKey
        /// A field should hold a signed document, and what it holds cannot be opened.
        case unreadable(UnreadableCause)
    }

    /// The keywords of JSON Schema that a value can fail without being of another type.
    package enum FailedConstraint: String, Sendable {
        case itemCount = "item-count"
        case length, pattern, alternatives
        case outOfRange = "out-of-range"
    }

    package let kind: Kind
    /// Dotted, with `[]` for list items.
    package fileprivate(set) var path: String
    /// What an unknown field holds. Other content does not make it another deviation.
    package private(set) var content: FieldContent?

    package init(_ kind: Kind, at path: String) {
        self.kind = kind
        self.path = path
    }

    static func unknownField(_ value: Value, at path: String) -> Deviation {
        var deviation = Deviation(.unknownField, at: path)
        deviation.content = FieldContent(of: value)
        return deviation
    }

    static func typeChanged(_ value: Value, at path: String) -> Deviation {
        Deviation(.typeChanged(to: ValueType(of: value)), at: path)
    }

    static func unknownValue(_ value: Value, at path: String) -> Deviation {
        Deviation(.unknownValue(value.isContainer ? ValueType(of: value).name : value.text.maskedIfData), at: path)
    }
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
        guard !listed.contains(where: { $0.kind == new.kind && $0.path == new.path }) else {
            return
        }
        if listed.count < Self.limit { listed.append(new) } else { isOverflowing = true }
    }

    /// The same, with another start of each path.
    func moved(from old: String, to new: String) -> Deviations {
        var moved = self
        for place in listed.indices {
            let rest = String(listed[place].path.dropFirst(old.count))
            moved.listed[place].path = old.isEmpty && !rest.isEmpty ? new.member(rest) : new + rest
        }
        return moved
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
