import ReceiptWire

/// The ways in which clients, databases and loggers dress up a string.
enum TextWrappers {
    private static let formKeyAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || "-_[]%".utf8.contains($0) }

    /// Takes off a wrapper that shows in the first few bytes.
    static func peel(_ text: Bytes) -> (Layer, Bytes)? {
        switch text.first {
        case UInt8(ascii: "O") where text.hasPrefix("Optional("):
            let inner = text.dropFirst(9).dropLast(text.hasSuffix(")") ? 1 : 0)
            return (.optional, inner.first == .quote ? unquoted(inner) : inner)
        case .quote, .apostrophe:
            return (.quoted, unquoted(text))
        case UInt8(ascii: "b") where text.hasPrefix("b'"):
            return (.quoted, unquoted(text.dropFirst()))
        case .lessThan:
            return Hex.decode(text.dropFirst().dropLast(text.hasSuffix(">") ? 1 : 0)).map { (.nsData, $0[...]) }
        default:
            return hex(text).map { (.hex, $0) } ?? formValue(text).map { (.form, $0) }
        }
    }

    /// Undoes an encoding that can show anywhere in the text.
    static func decode(_ text: Bytes) -> (Layer, Bytes)? {
        if text.position(of: .backslash) != nil, let string = try? Document.json([.quote] + text + [.quote]) {
            return (.escaped, string.root.bytes)
        }
        guard text.position(of: .percent) != nil else { return nil }
        let decoded = percentDecoded(text)
        return decoded.count < text.count ? (.percentEncoded, decoded) : nil
    }

    /// Reads `{length = 4, bytes = 0x30820102}`. Since iOS 13 it leaves out the middle of all but the shortest data.
    static func bytes(ofDataDescription text: Bytes) throws(Unreadable) -> Bytes {
        let digits = text.drop { $0 != UInt8(ascii: "x") }.dropFirst().dropLast()
        guard let bytes = Hex.decode(digits) else {
            throw Unreadable(
                .cutOff, place: "an NSData description, which leaves out most bytes since iOS 13",
                resemblesReceipt: digits.hasPrefix("308") || digits.hasPrefix("7b0a"))
        }
        return bytes[...]
    }

    private static func unquoted(_ text: Bytes) -> Bytes {
        if let string = try? Document.json(text) { return string.root.bytes }
        return text.dropFirst().dropLast(text.count > 1 && text.last == text.first ? 1 : 0)
    }

    /// PostgreSQL's `\x…`, MySQL's `0x…`, SQL's `X'…'`, or bare digits.
    private static func hex(_ text: Bytes) -> Bytes? {
        let digits =
            if text.hasPrefix("\\x") || text.hasPrefix("0x") || text.hasPrefix("0X") {
                text.dropFirst(2)
            } else if text.hasPrefix("X'") || text.hasPrefix("x'") {
                unquoted(text.dropFirst())
            } else {
                text
            }
        guard digits.count > NonReceipt.longestPlaceholder else { return nil }
        return Hex.decode(digits)?[...]
    }

    /// In `password=…&receipt-data=…`, whatever the keys are called, the receipt is the longest value but for a signature.
    private static func formValue(_ text: Bytes) -> Bytes? {
        let key = formKeyAlphabet.prefix(of: text.prefix(48))
        let rest = text.dropFirst(key.count)
        guard !key.isEmpty, rest.first == .equals, rest.count > 2 else { return nil }
        let values = fields(ofForm: text).filter { !$0.isSignature }.map(\.value)
        return values.max { $0.count < $1.count }.map(percentDecoded)
    }

    static func signature(inForm text: Bytes) -> Bytes? { fields(ofForm: text).first(where: \.isSignature)?.value }

    private static func fields(ofForm text: Bytes) -> [(value: Bytes, isSignature: Bool)] {
        text.split(separator: .ampersand).map { field in
            let key = field.prefix { $0 != .equals }
            return (field[key.endIndex...].dropFirst(), key.text.lowercased().contains("signature"))
        }
    }

    /// In encoded JSON a plus sign is a space. In base64 it can only be a plus sign that nobody encoded.
    private static func percentDecoded(_ text: Bytes) -> Bytes {
        let isJSON = text.hasPrefix("%7B") || text.hasPrefix("%7b")
        return PercentEncoding.decode(isJSON ? text.map { $0 == .plus ? .space : $0 }[...] : text)[...]
    }
}
