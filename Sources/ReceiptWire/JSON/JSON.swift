/// A JSON tree that can be built and edited, for schemas, reports and other work off the hot path.
package enum JSON: Hashable, Sendable {
    case null
    case boolean(Bool)
    /// A number as it is spelled.
    case number(String)
    case string(String)
    case array([JSON])
    case object([Member])

    package struct Member: Hashable, Sendable {
        package var key: String
        package var value: JSON

        package init(_ key: String, _ value: JSON) {
            self.key = key
            self.value = value
        }
    }

    package init(parsing text: Bytes) throws(WireError) {
        self = try Document.json(text).root.json
    }

    /// An object of those members that are not nil, in the order given.
    package init(omittingNil members: KeyValuePairs<String, (any JSONConvertible)?>) {
        self = .object(members.compactMap { key, value in value.map { Member(key, $0.json) } })
    }

    package var string: String? { if case .string(let text) = self { text } else { nil } }
    package var boolean: Bool? { if case .boolean(let flag) = self { flag } else { nil } }
    package var integer: Int? { if case .number(let text) = self { Int(text) } else { nil } }
    package var double: Double? { if case .number(let text) = self { Double(text) } else { nil } }
    package var array: [JSON]? { if case .array(let items) = self { items } else { nil } }
    package var members: [Member]? { if case .object(let members) = self { members } else { nil } }

    /// A string, number or boolean as plain text.
    package var scalarText: String? {
        switch self {
        case .string(let text), .number(let text): text
        case .boolean(let flag): String(flag)
        case .null, .array, .object: nil
        }
    }

    /// An object's member. Setting keeps a member's place, or appends it; setting nil removes it.
    package subscript(key: String) -> JSON? {
        get {
            guard case .object(let members) = self else { return nil }
            // Keys of other lengths differ in their bytes, and telling that is far cheaper than comparing strings.
            let length = key.utf8.count
            let place = members.indices.last { members[$0].key.utf8.count == length && members[$0].key == key }
            return place.map { members[$0].value }
        }
        set {
            var members = members ?? []
            if let newValue, let place = members.lastIndex(where: { $0.key == key }) {
                members[place].value = newValue
            } else if let newValue {
                members.append(Member(key, newValue))
            } else {
                members.removeAll { $0.key == key }
            }
            self = .object(members)
        }
    }
}

extension JSON: ExpressibleByDictionaryLiteral {
    package init(dictionaryLiteral members: (String, any JSONConvertible)...) {
        self = .object(members.map { Member($0, $1.json) })
    }
}

/// A value with one obvious form in JSON.
package protocol JSONConvertible {
    var json: JSON { get }
}

extension JSONConvertible where Self: RawRepresentable, RawValue: JSONConvertible {
    package var json: JSON { rawValue.json }
}

extension JSON: JSONConvertible {
    package var json: JSON { self }
}

extension Value: JSONConvertible {
    package var json: JSON {
        switch kind {
        case .null: .null
        case .boolean: .boolean(bytes.hasPrefix("t"))
        case .number: .number(text)
        case .string, .binary: .string(text)
        case .array: .array(elements.map(\.json))
        case .object: .object(members.map { JSON.Member($0.text, $1.json) })
        }
    }
}

extension String: JSONConvertible {
    package var json: JSON { .string(self) }
}

extension Bool: JSONConvertible {
    package var json: JSON { .boolean(self) }
}

extension Int: JSONConvertible {
    package var json: JSON { .number(String(self)) }
}

extension Int64: JSONConvertible {
    package var json: JSON { .number(String(self)) }
}

extension Double: JSONConvertible {
    package var json: JSON { isFinite ? .number(String(self)) : .null }
}

extension Array: JSONConvertible where Element: JSONConvertible {
    package var json: JSON { .array(map(\.json)) }
}

extension Optional where Wrapped: JSONConvertible {
    /// The wrapped value's JSON, or an explicit null.
    package var orNull: JSON { self?.json ?? .null }
}

extension JSON {
    /// Objects are merged and lists are joined. Anything else in `overlay` takes the place of what was there.
    package func overlaid(with overlay: JSON) -> JSON {
        switch (self, overlay) {
        case (.object, .object(let additions)):
            additions.reduce(into: self) { $0[$1.key] = $0[$1.key]?.overlaid(with: $1.value) ?? $1.value }
        case (.array(let items), .array(let additions)):
            .array(items + additions.filter { !items.contains($0) })
        default:
            overlay
        }
    }
}
