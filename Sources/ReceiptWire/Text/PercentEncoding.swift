package enum PercentEncoding {
    /// Escapes all but letters, digits and `-._~`.
    package static func encode(_ text: String) -> String {
        text.utf8.map { byte in
            byte.isAlphanumeric || "-._~".utf8.contains(byte)
                ? String(Unicode.Scalar(byte)) : "%" + Hex.encode([byte]).uppercased()
        }.joined()
    }

    /// Resolves `%XX`. A plus sign stays one, and so does a percent sign that starts no escape.
    package static func decode(_ text: Bytes) -> [UInt8] {
        var decoded: [UInt8] = []
        decoded.reserveCapacity(text.count)
        var rest = text
        while let percent = rest.position(of: .percent) {
            decoded += rest[..<percent]
            rest = rest[(percent + 1)...]
            if let high = rest.first?.hexValue, let low = rest.dropFirst().first?.hexValue {
                decoded.append(high << 4 | low)
                rest = rest.dropFirst(2)
            } else {
                decoded.append(.percent)
            }
        }
        decoded += rest
        return decoded
    }
}
