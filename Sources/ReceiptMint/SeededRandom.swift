import ReceiptWire

/// SplitMix64. It makes test data repeatable, and is no source of keys.
package struct SeededRandom: RandomNumberGenerator, Sendable {
    private var state: UInt64

    package init(seed: UInt64) { state = StableHash.mix(seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        return StableHash.mix(state)
    }

    /// Unlike the standard library's, this mapping is the same in every Swift release.
    package mutating func number(in range: Range<Int>) -> Int { range.lowerBound + Int(next() % UInt64(range.count)) }

    package mutating func chance(_ probability: Double) -> Bool { Double(next() >> 11) < probability * 0x1p53 }

    package mutating func bytes(_ count: Int) -> [UInt8] { (0..<count).map { _ in UInt8(truncatingIfNeeded: next()) } }

    package mutating func uuid() -> String { [4, 2, 2, 2, 6].map { Hex.encode(bytes($0)) }.joined(separator: "-") }
}
