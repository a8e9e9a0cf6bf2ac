extension Span<UInt8> {
    /// The offset of the next quote, backslash or control character, found sixteen bytes at a time.
    @inline(__always)
    package func endOfPlainJSONText(from start: Int) -> Int {
        // Only a comparison of two vectors of a stated type is one instruction. Any other goes lane by lane.
        let quotes = SIMD16<UInt8>(repeating: .quote)
        let backslashes = SIMD16<UInt8>(repeating: .backslash)
        let spaces = SIMD16<UInt8>(repeating: .space)
        var offset = start
        precondition(start >= 0)
        while offset <= count &- 16 {
            let block = bytes.unsafeLoadUnaligned(fromUncheckedByteOffset: offset, as: SIMD16<UInt8>.self)
            let stops = (block .== quotes) .| (block .== backslashes) .| (block .< spaces)
            let (low, high) = unsafeBitCast(stops, to: (UInt64, UInt64).self)
            if low != 0 { return offset &+ (low.littleEndian.trailingZeroBitCount >> 3) }
            if high != 0 { return offset &+ 8 &+ (high.littleEndian.trailingZeroBitCount >> 3) }
            offset &+= 16
        }
        while offset < count, self[offset] != .quote, self[offset] != .backslash, self[offset] >= .space { offset += 1 }
        return offset
    }

    /// The offset of the next byte that is no digit, found eight bytes at a time.
    @inlinable @inline(__always)
    package func endOfDigits(from start: Int) -> Int {
        let ones: UInt64 = 0x0101_0101_0101_0101
        var offset = start
        while offset <= count &- 8 {
            // A digit becomes 0 to 9, which adding 0x76 keeps under 0x80. Carries only spoil later bytes.
            let values = word(at: offset) ^ (ones &* UInt64(UInt8.digitZero))
            let stops = (values | (values &+ ones &* 0x76)) & (ones &* 0x80)
            if stops != 0 { return offset &+ (stops.trailingZeroBitCount >> 3) }
            offset &+= 8
        }
        while offset < count, self[offset].isDigit { offset &+= 1 }
        return offset
    }
}
