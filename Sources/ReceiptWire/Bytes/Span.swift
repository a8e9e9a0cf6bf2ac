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

    @inlinable @inline(__always)
    package func isSpelled(_ text: StaticString) -> Bool { text.withUTF8Buffer { holdsSameBytes(as: $0.span) } }

    /// Eight bytes, the first of them lowest. The offset is checked.
    @inlinable @inline(__always)
    package func word(at offset: Int) -> UInt64 {
        UInt64(littleEndian: bytes.unsafeLoadUnaligned(fromByteOffset: offset, as: UInt64.self))
    }

}

extension Int64 {
    package init?(digits: Span<UInt8>) {
        let isNegative = !digits.isEmpty && digits[0] == .minus
        var first = isNegative ? 1 : 0
        guard first < digits.count else { return nil }
        while digits.count &- first > 19, digits[first] == .digitZero { first &+= 1 }
        // Nineteen digits cannot wrap around.
        guard digits.count &- first <= 19 else { return nil }
        var magnitude: UInt64 = 0
        if digits.count &- first < 8 {
            for offset in first..<digits.count {
                guard digits[offset].isDigit else { return nil }
                magnitude = magnitude &* 10 &+ UInt64(digits[offset] & 0xF)
            }
        } else {
            // The digits that do not fill a word come first, with zeros in front of them.
            let odd = (digits.count &- first &- 1) & 7 &+ 1
            let padding = UInt64(truncatingIfNeeded: 8 &* (8 &- odd))
            var word = digits.word(at: first) &<< padding | Self.eightZeros & ~(.max &<< padding)
            first &+= odd
            while true {
                guard let eight = Self.number(ofEightDigits: word) else { return nil }
                magnitude = magnitude &* 100_000_000 &+ eight
                guard first < digits.count else { break }
                word = digits.word(at: first)
                first &+= 8
            }
        }
        guard magnitude <= (isNegative ? Int64.min : Int64.max).magnitude else { return nil }
        self.init(truncatingIfNeeded: isNegative ? 0 &- magnitude : magnitude)
    }

    private static var eightZeros: UInt64 { 0x3030_3030_3030_3030 }

    /// Each step joins neighbours: digits into pairs, pairs into fours, and the two fours.
    @inline(__always)
    private static func number(ofEightDigits word: UInt64) -> UInt64? {
        // A digit becomes 0 to 9, which adding 0x76 keeps under 0x80.
        let digits = word ^ eightZeros
        guard (digits | (digits &+ 0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080 == 0 else { return nil }
        let pairs = (digits &* 10 &+ digits >> 8) & 0x00FF_00FF_00FF_00FF
        let fours = (pairs &* 100 &+ pairs >> 16) & 0x0000_FFFF_0000_FFFF
        return (fours &* 10_000 &+ fours >> 32) & 0xFFFF_FFFF
    }
}
