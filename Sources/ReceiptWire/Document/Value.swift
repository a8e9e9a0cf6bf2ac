/// A place in a `Document`.
@usableFromInline
package struct Value: Sendable {
    @usableFromInline
    package enum Kind: UInt8, BitwiseCopyable, Sendable {
        case null, boolean, number, string
        /// Raw ASN.1 content. JSON Schema sees it as a string, and JSON output spells it in hexadecimal.
        case binary
        case array, object
    }

    @usableFromInline package let document: Document
    @usableFromInline package let index: Int

    @inlinable package init(document: Document, index: Int) {
        self.document = document
        self.index = index
    }

    @inlinable package var kind: Kind { document.tokens[index].kind }
    @inlinable package var isContainer: Bool { kind == .array || kind == .object }

    /// The ASN.1 tag that the value came under, if it came from ASN.1.
    package var tag: BERTag? {
        let tag = document.tokens[index].tag
        return tag == 0 ? nil : BERTag(tag)
    }

    /// Whether this is an empty string, list or object.
    @inlinable package var isEmpty: Bool { document.tokens[index].length == 0 }

    /// The tape index just past this value and all that it holds.
    @inlinable package var endIndex: Int {
        index + 1 + (isContainer ? Int(document.tokens[index].length) : 0)
    }

    @inlinable var byteRange: Range<Int> { document.tokens[index].byteRange }

    /// Where a scalar starts in the parsed text.
    package var offset: Int { byteRange.lowerBound }

    /// A scalar as it was spelled, without quotes or escapes. Empty for a container.
    package var bytes: Bytes {
        let range = byteRange
        return document.bytes.dropFirst(range.lowerBound).prefix(range.count)
    }

    @inlinable @inline(__always)
    package func withSpan<Result>(_ body: (Span<UInt8>) -> Result) -> Result {
        let range = byteRange
        return document.bytes.withSpan { body($0.extracting(range)) }
    }

    package var text: String {
        kind == .binary ? Hex.encode(bytes) : withSpan { $0.text }
    }

    /// The value of a whole number, whether it came as a number or as digits in a string.
    package var integer: Int64? {
        withSpan(Int64.init(digits:))
    }

    /// The last member of that name, which is the one that most JSON libraries keep.
    package subscript(name: String) -> Value? {
        var name = name
        let found = name.withUTF8 { wanted in document.withTape { $0.member(wanted.span, of: index) } }
        return found.map { Value(document: document, index: $0) }
    }

    /// The value that `keys` lead to, each a member of the one before.
    package subscript(keys keys: [String]) -> Value? { keys.reduce(self) { $0?[$1] } }

    /// An object's members in order; none for any other kind.
    @inlinable package var members: Members { Members(rest: Elements(of: self, ifKind: .object)) }

    /// An array's elements in order; none for any other kind.
    @inlinable package var elements: Elements { Elements(of: self, ifKind: .array) }

    @usableFromInline
    package struct Elements: Sequence, IteratorProtocol {
        @usableFromInline let document: Document
        @usableFromInline let end: Int
        @usableFromInline var position: Int

        @inlinable init(of container: Value, ifKind kind: Kind) {
            document = container.document
            position = container.index + 1
            end = container.kind == kind ? container.endIndex : position
        }

        @inlinable package mutating func next() -> Value? {
            guard position < end else { return nil }
            let value = Value(document: document, index: position)
            position = value.endIndex
            return value
        }
    }

    @usableFromInline
    package struct Members: Sequence, IteratorProtocol {
        @usableFromInline var rest: Elements

        @inlinable init(rest: Elements) { self.rest = rest }

        @inlinable package mutating func next() -> (key: Value, value: Value)? {
            guard let key = rest.next(), let value = rest.next() else { return nil }
            return (key, value)
        }
    }
}
