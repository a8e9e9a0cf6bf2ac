import Foundation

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

    /// Like `firstIndex(of:)`, at the speed of `memchr`.
    package func position(of byte: UInt8) -> Int? {
        withUnsafeBytes { buffer in
            guard let base = buffer.baseAddress, let found = memchr(base, Int32(byte), buffer.count) else { return nil }
            return startIndex + (UnsafeRawPointer(found) - base)
        }
    }

    /// Like `==`, at the speed of `memcmp`.
    package func isSame(as other: Bytes) -> Bool {
        guard count == other.count else { return false }
        return withUnsafeBytes { mine in
            other.withUnsafeBytes { theirs in
                guard let left = mine.baseAddress, let right = theirs.baseAddress else { return true }
                return memcmp(left, right, mine.count) == 0
            }
        }
    }

    package func occurrences(of byte: UInt8) -> Int {
        var rest = self
        var total = 0
        while let found = rest.position(of: byte) {
            total += 1
            rest = rest[(found + 1)...]
        }
        return total
    }
}

extension StringProtocol {
    /// The text as UTF-8.
    package var utf8Bytes: Bytes { Bytes(utf8) }
}
