/// The tags with which MongoDB and DynamoDB export a value's type, as in `{"$numberLong": "1"}` and `{"N": "1"}`.
package enum TypedValues {
    /// Every value of a DynamoDB item has a tag, so one shows among the first tokens.
    private static let tokensUntilDynamoTag: Int = 64
    private static let dynamoTags: Set<String> = ["S", "N", "B", "M", "L", "BOOL", "NULL", "SS", "NS", "BS"]
    private static let mongoNumberTags: Set<String> = ["$numberLong", "$numberInt", "$numberDouble", "$numberDecimal"]

    /// The same JSON without the tags, or nil if it has none.
    package static func removed(from root: Value) -> Value? {
        guard mayHaveTags(root) else { return nil }
        var remover = Remover()
        remover.add(root)
        return remover.hasRemovedTag ? remover.builder.finish().root : nil
    }

    /// Most documents are ruled out without a look at each value.
    private static func mayHaveTags(_ root: Value) -> Bool {
        // Only a whole document has bytes of its own to search.
        let mayHaveDollar = root.index > 0 || root.document.bytes.position(of: .dollar) != nil
        let end = mayHaveDollar ? root.endIndex : min(root.endIndex, root.index + tokensUntilDynamoTag)
        return root.document.withTape { tape in
            (root.index..<end).contains { index in
                guard tape.kind(at: index) == .object, !tape.isEmpty(at: index) else { return false }
                return tape.withSpan(at: index + 1) { key in
                    !key.isEmpty && (key[0] == .dollar || (key.count <= 4 && key[key.count - 1].isUppercase))
                }
            }
        }
    }

    private static func tag(of value: Value) -> (name: String, content: Value)? {
        var members = value.members
        guard let (key, content) = members.next(), members.next() == nil else { return nil }
        return (key.text, content)
    }

    private struct Remover: ~Copyable {
        var builder: DocumentBuilder = DocumentBuilder(expectedBytes: 2048)
        var hasRemovedTag: Bool = false

        mutating func add(_ value: Value) {
            if let (name, content) = tag(of: value), name.hasPrefix("$"), addMongo(content, tagged: name) {
                hasRemovedTag = true
            } else if value.kind == .object, !value.isEmpty,
                value.members.allSatisfy({ tag(of: $0.value).map { dynamoTags.contains($0.name) } == true })
            {
                hasRemovedTag = true
                addDynamo(value, tagged: "M")
            } else if value.kind == .number {
                addNumber(value)
            } else if value.isContainer {
                addContainer(value) { $0.add($1) }
            } else {
                builder.addCopy(of: value)
            }
        }

        /// Returns false for a tag that is not MongoDB's.
        private mutating func addMongo(_ content: Value, tagged name: String) -> Bool {
            switch name {
            case _ where mongoNumberTags.contains(name): addNumber(content)
            // The relaxed form has a text where the canonical one has milliseconds.
            case "$date" where content.kind == .string:
                if let time = Instant(content) { builder.addInteger(time.milliseconds) } else { add(content) }
            case "$oid", "$date", "$uuid": add(content)
            case "$binary": add(content["base64"] ?? content)
            default: return false
            }
            return true
        }

        private mutating func addDynamo(_ content: Value, tagged name: String) {
            switch name {
            case "N": addNumber(content)
            case "NULL": builder.add(.null, "null".utf8Bytes)
            case "M" where content.isContainer, "L" where content.isContainer:
                addContainer(content) { remover, value in
                    guard let (name, content) = tag(of: value) else { return remover.builder.addCopy(of: value) }
                    remover.addDynamo(content, tagged: name)
                }
            default: builder.addCopy(of: content)
            }
        }

        private mutating func addContainer(_ container: Value, adding addValue: (inout Remover, Value) -> Void) {
            let opening = builder.open(container.kind)
            for element in container.elements { addValue(&self, element) }
            for (key, member) in container.members {
                builder.addKey(key.bytes)
                addValue(&self, member)
            }
            builder.close(opening)
        }

        /// JavaScript's driver stores a time in milliseconds as a double, which is exported as `1.7977248E+12`.
        private mutating func addNumber(_ value: Value) {
            guard let number = try? Document.json(value.bytes).root, number.kind == .number else {
                return builder.addCopy(of: value)
            }
            if number.integer == nil, let whole = Double(number.text).flatMap(Int64.init(exactly:)) {
                builder.addInteger(whole)
            } else {
                builder.addCopy(of: number)
            }
        }
    }
}
