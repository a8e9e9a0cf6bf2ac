/// Walks the elements of one level of BER.
package struct BERReader {
    /// The whole input, in which the cursor and elements count from zero.
    package let input: Bytes
    package private(set) var cursor: BERCursor

    package init(_ input: Bytes) { self.init(input, cursor: BERCursor(over: 0..<input.count, depth: 0)) }

    init(_ input: Bytes, cursor: BERCursor) {
        self.input = input
        self.cursor = cursor
    }

    package var isAtEnd: Bool { cursor.isAtEnd }
    package var unread: Bytes { self[cursor.unread] }
    package var nextTag: BERTag? { input.withSpan(cursor.nextTag) }

    package subscript(range: Range<Int>) -> Bytes {
        input[input.startIndex + range.lowerBound..<input.startIndex + range.upperBound]
    }

    /// Reads the next element, whatever its tag. `name` says what it should be, for the error.
    package mutating func read(_ name: StaticString) throws(WireError) -> BERElement { try read(nil, name) }

    package mutating func read(_ tag: BERTag?, _ name: StaticString) throws(WireError) -> BERElement {
        try input.parsing { input throws(WireError) in try cursor.read(tag, name, in: input) }
    }

    package mutating func readIfPresent(_ tag: BERTag, _ name: StaticString) throws(WireError) -> BERElement? {
        nextTag == tag ? try read(name) : nil
    }

    /// Reads the next element and returns a reader of its content.
    package mutating func enter(_ tag: BERTag, _ name: StaticString) throws(WireError) -> BERReader {
        let element = try read(tag, name)
        return try contents(of: element)
    }

    package func contents(of element: BERElement) throws(WireError) -> BERReader {
        BERReader(input, cursor: try cursor.contents(of: element))
    }

    /// Reads an OCTET STRING and returns a reader of its octets. Chunks are joined, and offsets then count in those.
    package mutating func enterOctetString(_ name: StaticString) throws(WireError) -> BERReader {
        guard nextTag == .chunkedOctetString else { return try enter(.octetString, name) }
        return try input.parsing { input throws(WireError) in try cursor.joinChunks(name, in: input) }
    }

    package func expectEnd(of name: StaticString) throws(WireError) { try cursor.expectEnd(of: name) }
}
