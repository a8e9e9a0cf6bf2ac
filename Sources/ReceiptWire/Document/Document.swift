/// What a callback's body is written in.
package enum Syntax: String, CaseIterable, Sendable {
    case json, xml, form
}

/// A parsed JSON text, XML or form body, property list or ASN.1 payload: one flat tape of tokens over its bytes.
///
/// Unlike a dictionary, the tape keeps number spelling, key order and duplicate keys, all of which can be drift.
@usableFromInline
package final class Document: Sendable {
    @usableFromInline let bytes: Bytes
    @usableFromInline let tokens: UnsharedArray<Token>
    /// XML and forms have no types, and no lists but repeated names. Any other document counts as JSON.
    package let syntax: Syntax

    init(bytes: Bytes, tokens: consuming UnsharedArray<Token>, syntax: Syntax = .json) {
        self.syntax = syntax
        // Never empty, so that `Tape` always has an address to start from.
        self.bytes = bytes.isEmpty ? [0] : bytes
        self.tokens = tokens
    }

    package var root: Value { Value(document: self, index: 0) }
}

/// One key or value. An object's token is followed by its keys and values in turn, an array's by its elements.
@usableFromInline
struct Token: BitwiseCopyable, Sendable {
    @usableFromInline var kind: Value.Kind
    /// The ASN.1 identifier octet, or 0 in other formats.
    @usableFromInline var tag: UInt8 = 0
    /// The offset of a scalar's bytes, with escapes already resolved.
    @usableFromInline var start: UInt32 = 0
    /// A scalar's length in bytes, or the number of tokens inside a container.
    @usableFromInline var length: UInt32 = 0

    @inlinable @inline(__always)
    var isContainer: Bool { kind.rawValue >= Value.Kind.array.rawValue }
    @inlinable @inline(__always)
    var byteRange: Range<Int> { Int(start)..<Int(start) &+ (isContainer ? 0 : Int(length)) }
}
