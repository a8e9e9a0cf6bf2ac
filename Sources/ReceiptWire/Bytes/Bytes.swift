/// A run of input. Slices share their storage, so handing a record down the pipeline copies nothing.
@usableFromInline package typealias Bytes = ArraySlice<UInt8>

extension ArraySlice<UInt8> {
    /// The bytes as UTF-8, with U+FFFD for whatever is not.
    package var text: String { String(decoding: self, as: UTF8.self) }

    /// The bytes without white space at either end.
    package var trimmed: Bytes {
        var rest = drop(while: \.isSpace)
        while rest.last?.isSpace == true { rest = rest.dropLast() }
        return rest
    }

    /// What follows the first words, from the space after the last of them.
    package func droppingWords(_ count: Int) -> Bytes {
        (0..<count).reduce(self) { rest, _ in rest.drop(while: \.isSpace).drop { !$0.isSpace } }
    }

    package var isBlank: Bool { allSatisfy(\.isSpace) }

    /// Lends the bytes as a span: bounds-checked, zero-based and free of reference counting.
    @inlinable @inline(__always)
    package func withSpan<Result>(_ body: (Span<UInt8>) -> Result) -> Result {
        withUnsafeBufferPointer { body($0.span) }
    }

    /// `withSpan` for a parser.
    @inline(__always)
    package func parsing<Parsed>(_ parse: (Span<UInt8>) throws(WireError) -> Parsed) throws(WireError) -> Parsed {
        try withSpan { input in Result { () throws(WireError) in try parse(input) } }.get()
    }

    package func hasPrefix(_ prefix: StaticString) -> Bool {
        prefix.withUTF8Buffer { starts(with: $0) }
    }

    package func hasSuffix(_ suffix: StaticString) -> Bool {
        suffix.withUTF8Buffer { self.suffix($0.count).elementsEqual($0) }
    }
}

extension [UInt8] {
    /// Lends the bytes for many small changes, which then need no check each that the array is not shared.
    @inline(__always)
    mutating func withMutableSpan<Result>(_ body: (inout MutableSpan<UInt8>) -> Result) -> Result {
        withUnsafeMutableBufferPointer { buffer in
            var span = buffer.mutableSpan
            return body(&span)
        }
    }

    /// Up to `capacity` bytes, written by `fill`, which returns how many there are.
    @inline(__always)
    init(atMost capacity: Int, fill: (inout MutableSpan<UInt8>) -> Int) {
        self.init(repeating: 0, count: capacity)
        removeLast(capacity - withMutableSpan(fill))
    }
}

extension StringProtocol {
    /// The text as UTF-8.
    package var utf8Bytes: Bytes { Bytes(utf8) }
}
