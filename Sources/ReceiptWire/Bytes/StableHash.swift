/// A hash that is the same in every run and release, unlike `Hasher`.
///
/// Finding ids, stored counts of customers and the choice of what a capped set keeps depend on it, so it must never change. It is FNV-1a with
/// SplitMix64's finalizer, and protects nothing.
@usableFromInline
package enum StableHash {
    package static func of(_ parts: String...) -> UInt64 { of(parts) }

    package static func of(_ parts: [String]) -> UInt64 {
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        for part in parts {
            for byte in part.utf8 { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
            // 0xFF is in no UTF-8 text, so it keeps ("ab", "c") apart from ("a", "bc").
            hash = (hash ^ 0xFF) &* 0x100_0000_01B3
        }
        return mix(hash)
    }

    /// Of one short word, without making a list of it.
    package static func of(word: String) -> UInt64 {
        var word = word
        return word.withUTF8 { of(bytes: $0.span) }
    }

    /// Of an id or the like, eight bytes at a time.
    package static func of(bytes: Span<UInt8>) -> UInt64 {
        var hash = mix(UInt64(bytes.count))
        guard bytes.count >= 8 else { return mix(hash ^ bytes.indices.reduce(0) { $0 << 8 | UInt64(bytes[$1]) }) }
        var offset = 0
        while offset &+ 8 < bytes.count {
            hash = mix(hash ^ bytes.word(at: offset))
            offset &+= 8
        }
        return mix(hash ^ bytes.word(at: bytes.count &- 8))
    }

    @inlinable @inline(__always)
    package static func mix(_ value: UInt64) -> UInt64 {
        var mixed = (value ^ (value >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }
}
