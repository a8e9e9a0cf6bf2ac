/// The content of an ASN.1 INTEGER: big-endian two's complement, of any width.
package enum BERInteger {
    /// Conversion to decimal is quadratic, so wider integers are left as bytes.
    private static let widestDecimal: Int = 128

    package static func value(_ content: Bytes) -> Int64? {
        guard let first = content.first, content.count <= 8 else { return nil }
        return content.reduce(first < 0x80 ? 0 : -1) { $0 << 8 | Int64($1) }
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
