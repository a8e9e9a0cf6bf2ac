/// RFC 4648 base64.
package struct Base64: Sendable {
    package static let standard: Base64 = Base64(lastDigits: "+/", pads: true)
    /// The alphabet of URLs and JWS, written without padding.
    package static let url: Base64 = Base64(lastDigits: "-_", pads: false)

    private static let notADigit: UInt8 = 0xFF

    private let digits: [UInt8]
    private let values: [UInt8]
    private let pads: Bool

    private init(lastDigits: String, pads: Bool) {
        digits = Array(("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + lastDigits).utf8)
        var values = [UInt8](repeating: Self.notADigit, count: 256)
        for (value, digit) in digits.enumerated() { values[Int(digit)] = UInt8(value) }
        self.values = values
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
        var seen: UInt8 = 0
        let size = text.count * 3 / 4
        let bytes = [UInt8](unsafeUninitializedCapacity: size) { output, count in
            text.withUnsafeBufferPointer { input in
                values.withUnsafeBufferPointer { seen = Self.decode(input, into: output, values: $0) }
            }
            count = size
        }
        guard seen < 64 else {
            throw WireError(.malformed, at: text.prefix(while: isDigit).count, expected: "a base64 digit")
        }
        return bytes
    }

    /// Writes `input.count * 3 / 4` bytes, and returns all the digits' values ORed, which shows any bad one.
    private static func decode(
        _ input: UnsafeBufferPointer<UInt8>, into output: UnsafeMutableBufferPointer<UInt8>,
        values: UnsafeBufferPointer<UInt8>
    ) -> UInt8 {
        var seen: UInt8 = 0
        let groups = input.count / 4
        for group in 0..<groups {
            let (first, second) = (values[Int(input[group &* 4])], values[Int(input[group &* 4 &+ 1])])
            let (third, fourth) = (values[Int(input[group &* 4 &+ 2])], values[Int(input[group &* 4 &+ 3])])
            seen |= first | second | third | fourth
            output[group &* 3] = first &<< 2 | second &>> 4
            output[group &* 3 &+ 1] = second &<< 4 | third &>> 2
            output[group &* 3 &+ 2] = third &<< 6 | fourth
        }
        var previous: UInt8 = 0
        for place in 0..<input.count % 4 {
            let value = values[Int(input[groups * 4 + place])]
            seen |= value
            if place > 0 { output[groups * 3 + place - 1] = previous << (2 * place) | value >> (6 - 2 * place) }
            previous = value
        }
        return seen
    }
}
