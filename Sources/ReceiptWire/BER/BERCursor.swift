/// Where one ASN.1 element lies, in offsets from the start of the input.
package struct BERElement: Sendable {
    package let tag: BERTag
    /// The whole element: tag, length, content and any end-of-contents marker.
    package let encoding: Range<Int>
    package let content: Range<Int>

    package var isIndefinite: Bool { content.upperBound != encoding.upperBound }

    /// An error for an element that is sound BER, but not what belongs there.
    package func unexpected(expected: String) -> WireError {
        WireError(.malformed, at: encoding.lowerBound, expected: expected)
    }
}

/// A place among the elements of one level of BER, of which DER is a subset (X.690 section 8.1).
///
///     element = tag length content | tag 0x80 { element } 0x00 0x00
///
/// It is handed the input on each call, so it holds no reference. `BERReader` is the same with its input attached.
package struct BERCursor {
    private var position: Int
    private let end: Int
    private let depth: Int

    init(over range: Range<Int>, depth: Int) {
        position = range.lowerBound
        end = range.upperBound
        self.depth = depth
    }

    package var isAtEnd: Bool { position == end }
    package var unread: Range<Int> { position..<end }

    package func nextTag(in input: Span<UInt8>) -> BERTag? { isAtEnd ? nil : BERTag(input[position]) }

    /// Reads the next element, which must have `tag` if one is given. `name` says what it should be, for the error.
    @inline(__always)
    package mutating func read(_ tag: BERTag?, _ name: StaticString, in input: Span<UInt8>) throws(WireError)
        -> BERElement
    {
        // Nearly every element of a receipt has a one-byte tag and a one-byte length.
        if position &+ 2 <= end {
            let first = input[position]
            let length = Int(input[position &+ 1])
            let start = position
            if length < 0x80, first & 0x1F != 0x1F, start &+ 2 &+ length <= end, first == tag?.rawValue ?? first {
                position = start &+ 2 &+ length
                return BERElement(tag: BERTag(first), encoding: start..<position, content: start &+ 2..<position)
            }
        }
        return try readAnyForm(tag, name, in: input)
    }

    private mutating func readAnyForm(_ tag: BERTag?, _ name: StaticString, in input: Span<UInt8>) throws(WireError)
        -> BERElement
    {
        if let tag, let next = nextTag(in: input), next != tag {
            throw WireError(.malformed, at: position, expected: "\(name) (\(tag))")
        }
        let header = try header(at: position, name, in: input)
        let contentEnd =
            if let definite = header.contentEnd { definite } else { try endOfIndefinite(header, name, in: input) }
        let encodingEnd = header.contentEnd == nil ? contentEnd + 2 : contentEnd
        defer { position = encodingEnd }
        return BERElement(tag: header.tag, encoding: position..<encodingEnd, content: header.contentStart..<contentEnd)
    }

    /// Reads the next element and returns a cursor in its content.
    package mutating func enter(_ tag: BERTag, _ name: StaticString, in input: Span<UInt8>) throws(WireError)
        -> BERCursor
    {
        let element = try read(tag, name, in: input)
        return try contents(of: element)
    }

    package func contents(of element: BERElement) throws(WireError) -> BERCursor {
        guard depth < Limits.nesting else { throw .tooDeep(at: element.encoding.lowerBound) }
        return BERCursor(over: element.content, depth: depth + 1)
    }

    /// Reads an OCTET STRING in chunks, and returns a reader of the octets, in which offsets then count.
    package mutating func joinChunks(_ name: StaticString, in input: Span<UInt8>) throws(WireError) -> BERReader {
        var joined: [UInt8] = []
        try appendOctets(to: &joined, name, in: input)
        return BERReader(joined[...], cursor: BERCursor(over: joined.indices, depth: depth + 1))
    }

    private mutating func appendOctets(to joined: inout [UInt8], _ name: StaticString, in input: Span<UInt8>)
        throws(WireError)
    {
        guard nextTag(in: input) == .chunkedOctetString else {
            return input.extracting(try enter(.octetString, name, in: input).unread).copy(toEndOf: &joined)
        }
        var chunks = try enter(.chunkedOctetString, name, in: input)
        while !chunks.isAtEnd { try chunks.appendOctets(to: &joined, name, in: input) }
    }

    package func expectEnd(of name: StaticString) throws(WireError) {
        guard isAtEnd else { throw WireError(.malformed, at: position, expected: "the end of \(name)") }
    }

    private struct Header {
        let tag: BERTag
        let contentStart: Int
        /// Nil for the indefinite form.
        let contentEnd: Int?
    }

    /// Running out of bytes is a cut only at the outermost level. Further in, an enclosing length was wrong.
    private func overrun(at index: Int, expected: String) -> WireError {
        WireError(depth == 0 ? .truncated : .malformed, at: index, expected: expected)
    }

    private func header(at start: Int, _ name: StaticString, in input: Span<UInt8>) throws(WireError) -> Header {
        guard start < end else { throw overrun(at: start, expected: "\(name)") }
        let tag = BERTag(input[start])
        var cursor = start + 1
        if tag.rawValue & 0x1F == 0x1F {
            while cursor < end, input[cursor] & 0x80 != 0 { cursor += 1 }
            cursor += 1
        }
        guard cursor < end else { throw overrun(at: end, expected: "the length of \(name)") }
        var length = UInt64(input[cursor])
        cursor += 1
        if length == 0x80 {
            guard tag.isConstructed else {
                throw WireError(.malformed, at: cursor - 1, expected: "a definite length for \(name)")
            }
            return Header(tag: tag, contentStart: cursor, contentEnd: nil)
        }
        if length > 0x80 {
            let size = Int(length & 0x7F)
            guard size <= 8 else {
                throw WireError(.malformed, at: cursor - 1, expected: "a length of at most 8 bytes")
            }
            guard size <= end - cursor else { throw overrun(at: cursor, expected: "the length of \(name)") }
            length = (cursor..<cursor + size).reduce(0) { $0 << 8 | UInt64(input[$1]) }
            cursor += size
        }
        guard length <= end - cursor else { throw overrun(at: cursor, expected: "\(length) bytes of \(name)") }
        return Header(tag: tag, contentStart: cursor, contentEnd: cursor + Int(length))
    }

    private func endOfIndefinite(_ opening: Header, _ name: StaticString, in input: Span<UInt8>) throws(WireError)
        -> Int
    {
        var cursor = opening.contentStart
        var open = 1
        while true {
            let inner = try header(at: cursor, name, in: input)
            if inner.contentEnd == nil {
                open += 1
                guard depth + open <= Limits.nesting else { throw .tooDeep(at: cursor) }
            } else if inner.tag.rawValue == 0, inner.contentEnd == cursor + 2 {
                open -= 1
                if open == 0 { return cursor }
            }
            cursor = inner.contentEnd ?? inner.contentStart
        }
    }
}
