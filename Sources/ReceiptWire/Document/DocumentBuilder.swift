/// Writes a `Document` for formats whose bytes are not already the text of their keys and values.
package struct DocumentBuilder: ~Copyable {
    private var bytes: [UInt8] = []
    private var tokens: UnsharedArray<Token>

    package init(expectedBytes: Int) {
        tokens = UnsharedArray(capacity: expectedBytes / 6)
        bytes.reserveCapacity(expectedBytes)
    }

    package mutating func addKey(_ name: Bytes) { add(.string, name) }

    package mutating func add(_ kind: Value.Kind, _ content: Bytes, tag: BERTag? = nil) {
        let start = store(content)
        add(kind, stored: start..<bytes.count, tag: tag)
    }

    /// Copies text that many tokens will point into, and returns where it starts.
    package mutating func store(_ text: Bytes) -> Int {
        defer { bytes.append(contentsOf: text) }
        return bytes.count
    }

    package mutating func add(_ kind: Value.Kind, stored range: Range<Int>, tag: BERTag? = nil) {
        precondition(range.upperBound <= bytes.count)
        tokens.append(
            Token(kind: kind, tag: tag?.rawValue ?? 0, start: UInt32(range.lowerBound), length: UInt32(range.count)))
    }

    package mutating func addInteger(_ number: Int64, tag: BERTag? = nil) {
        // A sign and 19 digits, written from the end so that they can be added in one piece.
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20) { digits in
            var first = digits.count
            var rest = number.magnitude
            repeat {
                first -= 1
                digits[first] = .digitZero + UInt8(rest % 10)
                rest /= 10
            } while rest > 0
            if number < 0 {
                first -= 1
                digits[first] = .minus
            }
            let start = bytes.count
            bytes += digits.extracting(first...)
            add(.number, stored: start..<bytes.count, tag: tag)
        }
    }

    /// Adds an object or array holding whatever `contents` adds.
    @inline(__always)
    package mutating func addContainer<Failure: Error>(
        _ kind: Value.Kind, tag: BERTag? = nil, contents: (inout DocumentBuilder) throws(Failure) -> Void
    ) throws(Failure) {
        let opening = open(kind, tag: tag)
        try contents(&self)
        close(opening)
    }

    /// Starts an object or array, which `close` ends.
    package mutating func open(_ kind: Value.Kind, tag: BERTag? = nil) -> Int {
        precondition(kind == .object || kind == .array)
        tokens.append(Token(kind: kind, tag: tag?.rawValue ?? 0))
        return tokens.count - 1
    }

    package mutating func close(_ opening: Int) { tokens[opening].length = UInt32(tokens.count - opening - 1) }

    package mutating func addCopy(of value: Value) {
        guard value.isContainer else { return add(value.kind, value.bytes, tag: value.tag) }
        addContainer(value.kind, tag: value.tag) { builder in
            for element in value.elements { builder.addCopy(of: element) }
            for (key, member) in value.members {
                builder.addKey(key.bytes)
                builder.addCopy(of: member)
            }
        }
    }

    /// An object whose members are all strings.
    package static func object(_ members: some Sequence<(key: Bytes, text: Bytes)>) -> Value {
        var builder = DocumentBuilder(expectedBytes: 256)
        let opening = builder.open(.object)
        for (key, text) in members {
            builder.addKey(key)
            builder.add(.string, text)
        }
        builder.close(opening)
        return builder.finish().root
    }

    /// The document of a tree that was read from `syntax`.
    package static func document(of tree: JSON, syntax: Syntax) -> Document {
        var builder = DocumentBuilder(expectedBytes: 256)
        builder.add(tree)
        return builder.finish(syntax: syntax)
    }

    private mutating func add(_ tree: JSON) {
        switch tree {
        case .null: add(.null, "null".utf8Bytes)
        case .boolean(let flag): add(.boolean, String(flag).utf8Bytes)
        case .number(let text): add(.number, text.utf8Bytes)
        case .string(let text): add(.string, text.utf8Bytes)
        case .array(let items): addContainer(.array) { builder in for item in items { builder.add(item) } }
        case .object(let members):
            addContainer(.object) { builder in
                for member in members {
                    builder.addKey(member.key.utf8Bytes)
                    builder.add(member.value)
                }
            }
        }
    }

    package consuming func finish(syntax: Syntax = .json) -> Document {
        Document(bytes: bytes[...], tokens: tokens, syntax: syntax)
    }
}
