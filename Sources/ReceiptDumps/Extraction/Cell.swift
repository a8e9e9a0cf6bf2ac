import ReceiptWire

/// A part of a row: a table's cell, or a JSON value at any depth.
enum Cell {
    case text(Bytes)
    case value(Value)

    static let blank: Cell = .text([])

    /// The bytes of a scalar.
    var bytes: Bytes? {
        switch self {
        case .text(let bytes): bytes
        case .value(let value): value.kind == .null ? [] : value.isContainer ? nil : value.bytes
        }
    }

    /// The object or list that the cell is, or holds as text.
    var container: Value? {
        if case .value(let value) = self, value.isContainer { return value }
        guard let text = bytes?.trimmed, text.first == .openBrace || text.first == .openBracket else { return nil }
        guard let root = try? Document.json(text, allowingNaN: true).root else {
            return ObjectLiteral(starting: text).flatMap { $0.length == text.count ? $0.root : nil }
        }
        return TypedValues.removed(from: root) ?? root
    }

    /// The same cell, parsed now if it is JSON, so that it need not be parsed again.
    var parsed: Cell { container.map(Cell.value) ?? self }

    /// A scalar without surrounding space, or nil for a null.
    var scalar: Bytes? { bytes.flatMap { $0.isDatabaseNull ? nil : $0.trimmed } }

    /// A JSON value keeps its type. A table's cell is text, or null.
    var json: JSON {
        if case .value(let value) = self { value.json } else { scalar?.text.json ?? .null }
    }

    /// The first cell at a name such as `user.id`.
    subscript(dotted name: String) -> Cell? { matches(DottedKey(dotted: name).keys[...]).first?.cell }

    /// Whatever is at `keys`, through any lists on the way, each with the innermost list item around it.
    func matches(_ keys: ArraySlice<String>, within item: Value? = nil) -> [Match] {
        if case .value(let list) = self, list.kind == .array {
            return list.elements.flatMap { Cell.value($0).matches(keys, within: $0) }
        }
        guard let key = keys.first else { return [Match(cell: self, item: item)] }
        guard let object = container else { return [] }
        if object.kind == .array { return Cell.value(object).matches(keys, within: item) }
        if let member = object[key] {
            let matches = Cell.value(member).matches(keys.dropFirst(), within: item)
            return key == Match.pubSubDataKey ? matches.map { $0.withID(ofMessage: object) } : matches
        }
        // Flattened exports have keys with dots in them.
        guard keys.count > 1 else { return [] }
        return matches(([key + "." + keys[keys.startIndex + 1]] + keys.dropFirst(2))[...], within: item)
    }
}
