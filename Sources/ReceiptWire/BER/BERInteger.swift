/// The content of an ASN.1 INTEGER: big-endian two's complement, of any width.
package enum BERInteger {
    /// Conversion to decimal is quadratic, so wider integers are left as bytes.
    private static let widestDecimal: Int = 128

    package static func value(_ content: Span<UInt8>) -> Int64? {
        guard !content.isEmpty, content.count <= 8 else { return nil }
        var value: Int64 = content[0] < 0x80 ? 0 : -1
        for offset in content.indices { value = value &<< 8 | Int64(content[offset]) }
        return value
    }

    package static func decimal(_ content: Bytes) -> String? {
        guard let first = content.first, content.count <= widestDecimal else { return nil }
        let isNegative = first >= 0x80
        var digits: [UInt8] = [0]
        func multiply(by factor: Int, adding addend: Int) {
            var carry = addend
            for place in digits.indices {
                carry += Int(digits[place]) * factor
                digits[place] = UInt8(carry % 10)
                carry /= 10
            }
            while carry > 0 {
                digits.append(UInt8(carry % 10))
                carry /= 10
            }
        }
        for byte in content { multiply(by: 256, adding: Int(isNegative ? ~byte : byte)) }
        if isNegative { multiply(by: 1, adding: 1) }
        return (isNegative ? "-" : "") + String(decoding: digits.reversed().map { $0 + .digitZero }, as: UTF8.self)
    }
}
