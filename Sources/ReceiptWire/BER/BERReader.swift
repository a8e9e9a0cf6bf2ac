/// Where one ASN.1 element lies in its reader's bytes.
package struct BERElement: Sendable {
    package let tag: BERTag
    /// The whole element: tag, length, content and any end-of-contents marker.
    package let encoding: Range<Int>
    package let content: Range<Int>

    package var isIndefinite: Bool { content.upperBound != encoding.upperBound }
}

/// Walks the elements of one level of BER, of which DER is a subset (X.690 section 8.1).
///
///     element = tag length content | tag 0x80 { element } 0x00 0x00
package struct BERReader {
    private let bytes: Bytes
    private let end: Int
    private let depth: Int
    private var position: Int

    package init(_ bytes: Bytes) {
        self.init(bytes, range: bytes.indices, depth: 0)
    }

    private init(_ bytes: Bytes, range: Range<Int>, depth: Int) {
        self.bytes = bytes
        self.depth = depth
        position = range.lowerBound
        end = range.upperBound
    }

    package var isAtEnd: Bool { position == end }
    package var unread: Bytes { bytes[position..<end] }
    package var nextTag: BERTag? { isAtEnd ? nil : BERTag(bytes[position]) }

    package subscript(range: Range<Int>) -> Bytes { bytes[range] }

    package func offset(of element: BERElement) -> Int { element.encoding.lowerBound - bytes.startIndex }

    /// An error for an element that is sound BER, but not what belongs there.
    package func unexpected(_ element: BERElement, expected: String) -> WireError {
        WireError(.malformed, at: offset(of: element), expected: expected)
    }

    /// Reads the next element, whatever its tag. `name` says what it should be, for the error.
    package mutating func read(_ name: StaticString) throws(WireError) -> BERElement {
        let header = try header(at: position, name)
        let contentEnd = if let definite = header.contentEnd { definite } else { try endOfIndefinite(header, name) }
        let encodingEnd = header.contentEnd == nil ? contentEnd + 2 : contentEnd
        defer { position = encodingEnd }
        return BERElement(tag: header.tag, encoding: position..<encodingEnd, content: header.contentStart..<contentEnd)
    }

    package mutating func read(_ tag: BERTag, _ name: StaticString) throws(WireError) -> BERElement {
        if let nextTag, nextTag != tag { throw failure(.malformed, at: position, expected: "\(name) (\(tag))") }
        return try read(name)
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
        guard depth < Limits.nesting else { throw .tooDeep(at: offset(of: element)) }
        return BERReader(bytes, range: element.content, depth: depth + 1)
    }

    /// Reads an OCTET STRING and returns a reader of its octets. Chunks are joined, and offsets then count in those.
    package mutating func enterOctetString(_ name: StaticString) throws(WireError) -> BERReader {
        guard nextTag == .chunkedOctetString else { return try enter(.octetString, name) }
        var chunks = try enter(.chunkedOctetString, name)
        var joined: [UInt8] = []
        while !chunks.isAtEnd { joined += try chunks.enterOctetString(name).unread }
        return BERReader(joined[...], range: joined.indices, depth: depth + 1)
    }

    package func expectEnd(of name: StaticString) throws(WireError) {
        guard isAtEnd else { throw failure(.malformed, at: position, expected: "the end of \(name)") }
    }

    private struct Header {
        let tag: BERTag
        let contentStart: Int
        /// Nil for the indefinite form.
        let contentEnd: Int?
    }

    private func failure(_ code: WireError.Code, at index: Int, expected: String) -> WireError {
        WireError(code, at: index - bytes.startIndex, expected: expected)
    }

    /// Running out of bytes is a cut only at the outermost level. Further in, an enclosing length was wrong.
    private func overrun(at index: Int, expected: String) -> WireError {
        failure(depth == 0 ? .truncated : .malformed, at: index, expected: expected)
    }

    private func header(at start: Int, _ name: StaticString) throws(WireError) -> Header {
        guard start < end else { throw overrun(at: start, expected: "\(name)") }
        let tag = BERTag(bytes[start])
        var cursor = start + 1
        if tag.rawValue & 0x1F == 0x1F {
            while cursor < end, bytes[cursor] & 0x80 != 0 { cursor += 1 }
            cursor += 1
        }
        guard cursor < end else { throw overrun(at: end, expected: "the length of \(name)") }
        var length = UInt64(bytes[cursor])
        cursor += 1
        if length == 0x80 {
            guard tag.isConstructed else {
                throw failure(.malformed, at: cursor - 1, expected: "a definite length for \(name)")
            }
            return Header(tag: tag, contentStart: cursor, contentEnd: nil)
        }
        if length > 0x80 {
            let size = Int(length & 0x7F)
            guard size <= 8 else { throw failure(.malformed, at: cursor - 1, expected: "a length of at most 8 bytes") }
            guard size <= end - cursor else { throw overrun(at: cursor, expected: "the length of \(name)") }
            length = bytes[cursor..<cursor + size].reduce(0) { $0 << 8 | UInt64($1) }
            cursor += size
        }
        guard length <= end - cursor else { throw overrun(at: cursor, expected: "\(length) bytes of \(name)") }
        return Header(tag: tag, contentStart: cursor, contentEnd: cursor + Int(length))
    }

    private func endOfIndefinite(_ opening: Header, _ name: StaticString) throws(WireError) -> Int {
        var cursor = opening.contentStart
        var open = 1
        while true {
            let inner = try header(at: cursor, name)
            if inner.contentEnd == nil {
                open += 1
                guard depth + open <= Limits.nesting else { throw .tooDeep(at: cursor - bytes.startIndex) }
            } else if inner.tag.rawValue == 0, inner.contentEnd == cursor + 2 {
                open -= 1
                if open == 0 { return cursor }
            }
            cursor = inner.contentEnd ?? inner.contentStart
        }
    }
}
