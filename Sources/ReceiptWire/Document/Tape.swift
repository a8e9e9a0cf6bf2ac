/// A document that is borrowed for one pass over all of it. Values are plain indices here, so that none costs a retain.
///
/// Like a `View`, it must not outlive the call that gave it.
@usableFromInline
package struct Tape {
    @usableFromInline let bytes: View<UInt8>
    @usableFromInline let tokens: View<Token>

    @inlinable init(bytes: View<UInt8>, tokens: View<Token>) {
        self.bytes = bytes
        self.tokens = tokens
    }

    @inlinable @inline(__always)
    package func kind(at index: Int) -> Value.Kind { tokens[index].kind }
    @inlinable @inline(__always)
    package func isContainer(at index: Int) -> Bool { tokens[index].isContainer }
    @inlinable @inline(__always)
    package func isEmpty(at index: Int) -> Bool { tokens[index].length == 0 }

    /// The ASN.1 identifier octet, or 0.
    @inlinable @inline(__always)
    package func tag(at index: Int) -> UInt8 { tokens[index].tag }

    /// The index just past a value and all that it holds. An object's first key is at the index after its own.
    @inlinable @inline(__always)
    package func end(of index: Int) -> Int {
        let token = tokens[index]
        return index &+ 1 &+ (token.isContainer ? Int(token.length) : 0)
    }

    @inlinable @inline(__always)
    package func withSpan<Result>(at index: Int, _ body: (Span<UInt8>) -> Result) -> Result {
        // The parser and the builder only write tokens that lie within the bytes, so the range needs no second check.
        let token = tokens[index]
        assert(token.byteRange.upperBound <= bytes.count)
        let start = bytes.buffer.baseAddress.unsafelyUnwrapped + Int(token.start)
        return body(UnsafeBufferPointer(start: start, count: token.isContainer ? 0 : Int(token.length)).span)
    }

    /// The value of the first member whose key passes.
    @inlinable @inline(__always)
    package func firstMember(of object: Int, whereKey passes: (Span<UInt8>) -> Bool) -> Int? {
        guard kind(at: object) == .object else { return nil }
        var key = object + 1
        while key < end(of: object) {
            if withSpan(at: key, passes) { return key + 1 }
            key = end(of: key + 1)
        }
        return nil
    }

    /// The last member of that name.
    package func member(_ name: Span<UInt8>, of object: Int) -> Int? {
        guard kind(at: object) == .object else { return nil }
        var key = object + 1
        var found: Int?
        let end = end(of: object)
        while key < end {
            if withSpan(at: key, { $0.holdsSameBytes(as: name) }) { found = key + 1 }
            key = self.end(of: key + 1)
        }
        return found
    }
}

extension Document {
    @inlinable @inline(__always)
    package func withTape<Result>(_ body: (Tape) -> Result) -> Result {
        bytes.withView { bytes in tokens.withView { body(Tape(bytes: bytes, tokens: $0)) } }
    }
}
