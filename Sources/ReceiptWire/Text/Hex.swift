package enum Hex {
    package static func encode(_ bytes: some Sequence<UInt8>) -> String {
        let digits = Array("0123456789abcdef".utf8)
        return String(decoding: bytes.flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 0xF)]] }, as: UTF8.self)
    }

    /// The number with leading zeros, two digits to a byte.
    package static func encode(_ number: some FixedWidthInteger & UnsignedInteger) -> String {
        String(number, radix: 16).rightAligned(to: number.bitWidth / 4, with: "0")
    }

    /// Decodes digits of either case, passing over white space. A last odd digit, as a cut leaves, is dropped.
    package static func decode(_ text: Bytes) -> [UInt8]? {
        var bytes: [UInt8] = []
        var high: UInt8?
        for character in text where !character.isSpace {
            guard let digit = character.hexValue else { return nil }
            if let first = high.take() { bytes.append(first << 4 | digit) } else { high = digit }
        }
        return bytes
    }
}
