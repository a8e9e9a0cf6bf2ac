/// The backslash escapes of JSON strings.
enum JSONEscapes {
    /// The byte that a backslash and `letter` stand for.
    static func meaning(of letter: UInt8) -> UInt8? {
        switch letter {
        case .quote, .backslash, .slash: letter
        case UInt8(ascii: "b"): 0x08
        case UInt8(ascii: "f"): 0x0C
        case UInt8(ascii: "n"): .newline
        case UInt8(ascii: "r"): .carriageReturn
        case UInt8(ascii: "t"): .tab
        default: nil
        }
    }

    /// Appends a string's content, whose escapes are already checked, without them. That never makes it longer.
    static func resolve(_ escaped: Bytes, into plain: inout [UInt8]) {
        var rest = escaped
        while let backslash = rest.position(of: .backslash) {
            plain += rest[..<backslash]
            if let byte = meaning(of: rest[backslash + 1]) {
                plain.append(byte)
                rest = rest[(backslash + 2)...]
            } else {
                let (scalar, length) = unicodeEscape(at: rest[backslash...])
                plain += scalar.utf8
                rest = rest[(backslash + length)...]
            }
        }
        plain += rest
    }

    /// Reads `\uXXXX`, or two of them that form a surrogate pair. A lone surrogate becomes U+FFFD.
    private static func unicodeEscape(at text: Bytes) -> (scalar: Unicode.Scalar, length: Int) {
        func codeUnit(at offset: Int) -> UInt32 {
            text.dropFirst(offset + 2).prefix(4).reduce(0) { $0 << 4 | UInt32($1.hexValue ?? 0) }
        }
        let first = codeUnit(at: 0)
        if (0xD800..<0xDC00).contains(first), text.dropFirst(6).hasPrefix("\\u"),
            (0xDC00..<0xE000).contains(codeUnit(at: 6)),
            let pair = Unicode.Scalar(0x10000 + (first - 0xD800) << 10 + (codeUnit(at: 6) - 0xDC00))
        {
            return (pair, 12)
        }
        return (Unicode.Scalar(first) ?? "\u{FFFD}", 6)
    }
}
