extension Span<UInt8> {
    /// The bytes as UTF-8, with U+FFFD for whatever is not.
    package var text: String { withUnsafeBufferPointer { String(decoding: $0, as: UTF8.self) } }

    /// The bytes in a buffer of their own.
    package var copied: Bytes { withUnsafeBufferPointer { Array($0)[...] } }

    func copy(toEndOf bytes: inout [UInt8]) { withUnsafeBufferPointer { bytes += $0 } }

    @inlinable package func holdsSameBytes(as other: Span<UInt8>) -> Bool {
        guard count == other.count else { return false }
        var offset = 0
        while offset &+ 8 < count {
            guard word(at: offset) == other.word(at: offset) else { return false }
            offset &+= 8
        }
        guard count < 8 else { return word(at: count &- 8) == other.word(at: count &- 8) }
        for offset in indices where self[offset] != other[offset] { return false }
        return true
    }

    /// Eight bytes, the first of them lowest. The offset is checked.
    @inlinable @inline(__always)
    package func word(at offset: Int) -> UInt64 {
        UInt64(littleEndian: bytes.unsafeLoadUnaligned(fromByteOffset: offset, as: UInt64.self))
    }

    /// Sixteen bytes. The offset is checked.
    @inline(__always)
    func block(at offset: Int) -> SIMD16<UInt8> {
        bytes.unsafeLoadUnaligned(fromByteOffset: offset, as: SIMD16<UInt8>.self)
    }
}

extension Int64 {
    package init?(digits: Span<UInt8>) {
        let isNegative = !digits.isEmpty && digits[0] == .minus
        var first = isNegative ? 1 : 0
        guard first < digits.count, digits.endOfDigits(from: first) == digits.count else { return nil }
        while digits.count - first > 19, digits[first] == .digitZero { first += 1 }
        // Nineteen digits cannot wrap around.
        guard digits.count - first <= 19 else { return nil }
        var magnitude: UInt64 = 0
        for offset in first..<digits.count { magnitude = magnitude &* 10 &+ UInt64(digits[offset] & 0xF) }
        guard magnitude <= (isNegative ? Int64.min : Int64.max).magnitude else { return nil }
        self.init(truncatingIfNeeded: isNegative ? 0 &- magnitude : magnitude)
    }
}
