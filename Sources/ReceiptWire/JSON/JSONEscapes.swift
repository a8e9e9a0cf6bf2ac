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

    /// Resolves the already checked escapes of `range` in place, which only shortens it, and returns the new length.
    static func resolve(_ range: Range<Int>, in bytes: inout MutableSpan<UInt8>) -> Int {
        var source = range.lowerBound
        var target = range.lowerBound
        while source < range.upperBound {
            if bytes[source] != .backslash {
                bytes[target] = bytes[source]
                source += 1
                target += 1
            } else if let plain = meaning(of: bytes[source + 1]) {
                bytes[target] = plain
                source += 2
                target += 1
            } else {
                let (scalar, length) = unicodeEscape(at: bytes.span.extracting(source..<range.upperBound))
                source += length
                for byte in scalar.utf8 {
                    bytes[target] = byte
                    target += 1
                }
            }
        }
        return target - range.lowerBound
    }

    /// Reads `\uXXXX`, or two of them that form a surrogate pair. A lone surrogate becomes U+FFFD.
    private static func unicodeEscape(at text: Span<UInt8>) -> (scalar: Unicode.Scalar, length: Int) {
        func codeUnit(at offset: Int) -> UInt32 {
            (offset + 2..<offset + 6).reduce(0) { $0 << 4 | UInt32(text[$1].hexValue ?? 0) }
        }
        let first = codeUnit(at: 0)
        if (0xD800..<0xDC00).contains(first), text.count >= 12, text[6] == .backslash, text[7] == UInt8(ascii: "u"),
            (0xDC00..<0xE000).contains(codeUnit(at: 6)),
            let pair = Unicode.Scalar(0x10000 + (first - 0xD800) << 10 + (codeUnit(at: 6) - 0xDC00))
        {
            return (pair, 12)
        }
        return (Unicode.Scalar(first) ?? "\u{FFFD}", 6)
    }
}
