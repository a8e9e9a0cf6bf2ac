/// Writes a `Document` for formats whose bytes are not already the text of their keys and values.
package struct DocumentBuilder {
    private var bytes: [UInt8] = []
    private var tokens: [Token] = []

    package init(expectedBytes: Int) {
        bytes.reserveCapacity(expectedBytes)
        tokens.reserveCapacity(expectedBytes / 6)
    }

    package mutating func addKey(_ name: Bytes) { add(.string, name) }

    package mutating func add(_ kind: Value.Kind, _ content: Bytes, tag: BERTag? = nil) {
        tokens.append(
            Token(kind: kind, tag: tag?.rawValue ?? 0, start: UInt32(bytes.count), length: UInt32(content.count)))
        bytes.append(contentsOf: content)
    }

    package mutating func addInteger(_ number: Int64, tag: BERTag? = nil) {
        let start = bytes.count
        var rest = number.magnitude
        repeat {
            bytes.append(.digitZero + UInt8(rest % 10))
            rest /= 10
        } while rest > 0
        if number < 0 { bytes.append(.minus) }
        bytes[start...].reverse()
        tokens.append(
            Token(kind: .number, tag: tag?.rawValue ?? 0, start: UInt32(start), length: UInt32(bytes.count - start)))
    }

    /// Adds an object or array holding whatever `contents` adds.
    @inline(__always)
    package mutating func addContainer<Failure: Error>(
        _ kind: Value.Kind, tag: BERTag? = nil, contents: (inout DocumentBuilder) throws(Failure) -> Void
    ) throws(Failure) {
        let opening = tokens.count
        tokens.append(Token(kind: kind, tag: tag?.rawValue ?? 0))
        try contents(&self)
        tokens[opening].length = UInt32(tokens.count - opening - 1)
    }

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

    package consuming func finish() -> Document { Document(bytes: bytes[...], tokens: tokens) }
}
