/// RFC 4648 base64.
package struct Base64: Sendable {
    package static let standard: Base64 = Base64(lastDigits: "+/", pads: true)
    /// The alphabet of URLs and JWS, written without padding.
    package static let url: Base64 = Base64(lastDigits: "-_", pads: false)

    private static let notADigit: UInt8 = 0xFF

    private let digits: [UInt8]
    private let values: [UInt8]
    /// For each of a group's four places, each digit's bits where they belong in its three bytes, lowest byte first.
    private let placed: [UInt32]
    private let pads: Bool

    private init(lastDigits: String, pads: Bool) {
        digits = Array(("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + lastDigits).utf8)
        var values = [UInt8](repeating: Self.notADigit, count: 256)
        for (value, digit) in digits.enumerated() { values[Int(digit)] = UInt8(value) }
        self.values = values
        placed = (0..<4).flatMap { place in
            values.map { $0 == Self.notADigit ? UInt32.max : (UInt32($0) << (26 - 6 * place)).byteSwapped }
        }
        self.pads = pads
    }

    package func isDigit(_ byte: UInt8) -> Bool { values[Int(byte)] != Self.notADigit }

    package func encode(_ bytes: some Collection<UInt8>) -> String {
        var text: [UInt8] = []
        text.reserveCapacity(bytes.count / 3 * 4 + 4)
        var bits = 0
        var bitCount = 0
        for byte in bytes {
            bits = (bits << 8 | Int(byte)) & 0xFFFF
            bitCount += 8
            while bitCount >= 6 {
                bitCount -= 6
                text.append(digits[bits >> bitCount & 63])
            }
        }
        if bitCount > 0 { text.append(digits[bits << (6 - bitCount) & 63]) }
        while pads, text.count % 4 != 0 { text.append(.equals) }
        return text[...].text
    }

    /// Decodes digits of this alphabet alone, padded or not. Bits short of a last byte, as a cut leaves, are dropped.
    package func decode(_ padded: Bytes) throws(WireError) -> [UInt8] {
        let text = padded.dropLast(padded.hasSuffix("==") ? 2 : padded.last == .equals ? 1 : 0)
        var seen: UInt32 = 0
        let size = text.count * 3 / 4
        let bytes = [UInt8](unsafeUninitializedCapacity: size + 4) { output, count in
            text.withUnsafeBufferPointer { input in
                placed.withUnsafeBufferPointer {
                    seen = Self.decode(input, into: UnsafeMutableRawBufferPointer(output), placed: $0)
                }
            }
            count = size
        }
        guard seen >> 24 == 0 else {
            throw WireError(.malformed, at: text.prefix(while: isDigit).count, expected: "a base64 digit")
        }
        return bytes
    }

    /// Writes four bytes for each group, of which the next overwrites one. Returns all groups ORed, whose top byte shows
    /// any bad digit.
    private static func decode(
        _ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableRawBufferPointer,
        placed: UnsafeBufferPointer<UInt32>
    ) -> UInt32 {
        var seen: UInt32 = 0
        let groups = input.count / 4
        for group in 0..<groups {
            let start = group &* 4
            let bits =
                placed[Int(input[start])] | placed[256 &+ Int(input[start &+ 1])]
                | placed[512 &+ Int(input[start &+ 2])] | placed[768 &+ Int(input[start &+ 3])]
            seen |= bits
            output.storeBytes(of: bits.littleEndian, toByteOffset: group &* 3, as: UInt32.self)
        }
        let rest = (0..<input.count % 4).reduce(0) { $0 | placed[256 * $1 + Int(input[groups * 4 + $1])] }
        output.storeBytes(of: rest.littleEndian, toByteOffset: groups * 3, as: UInt32.self)
        return seen | rest
    }
}
