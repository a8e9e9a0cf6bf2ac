extension Document {
    /// Parses the old-style text property list that iOS 6 receipts are written in.
    ///
    ///     value      = string | dictionary | array
    ///     dictionary = "{" { string "=" value ";" } "}"
    ///     array      = "(" [ value { "," value } [ "," ] ] ")"
    ///     string     = quoted text with backslash escapes | a run of letters, digits and _ . - + / $ :
    package static func propertyList(_ text: Bytes) throws(WireError) -> Document {
        var parser = PropertyListParser(origin: text.startIndex, rest: text)
        var builder = DocumentBuilder(expectedBytes: text.count)
        try parser.parseValue(into: &builder, depth: 1)
        guard parser.rest.isBlank else { throw parser.failure(expected: "the end of the property list") }
        return builder.finish()
    }
}

private struct PropertyListParser {
    let origin: Int
    var rest: Bytes

    func failure(expected: String) -> WireError {
        WireError(rest.isEmpty ? .truncated : .malformed, at: rest.startIndex - origin, expected: expected)
    }

    private mutating func skip(_ byte: UInt8) -> Bool {
        rest = rest.drop(while: \.isSpace)
        guard rest.first == byte else { return false }
        rest = rest.dropFirst()
        return true
    }

    mutating func parseValue(into builder: inout DocumentBuilder, depth: Int) throws(WireError) {
        guard depth <= Limits.nesting else { throw .tooDeep(at: rest.startIndex - origin) }
        if skip(.openBrace) {
            try builder.addContainer(.object) { builder throws(WireError) in
                while !skip(.closeBrace) {
                    builder.addKey(try parseString())
                    guard skip(.equals) else { throw failure(expected: "'='") }
                    try parseValue(into: &builder, depth: depth + 1)
                    guard skip(.semicolon) else { throw failure(expected: "';'") }
                }
            }
        } else if skip(.openParenthesis) {
            try builder.addContainer(.array) { builder throws(WireError) in
                while !skip(.closeParenthesis) {
                    try parseValue(into: &builder, depth: depth + 1)
                    guard skip(.comma) || rest.hasPrefix(")") else { throw failure(expected: "',' or ')'") }
                }
            }
        } else {
            builder.add(.string, try parseString())
        }
    }

    private mutating func parseString() throws(WireError) -> Bytes {
        guard skip(.quote) else {
            let word = rest.prefix { $0.isAlphanumeric || "_.-+/$:".utf8.contains($0) }
            guard !word.isEmpty else { throw failure(expected: "a string") }
            rest = rest.dropFirst(word.count)
            return word
        }
        var text: Bytes = []
        while let byte = rest.popFirst() {
            if byte == .quote { return text }
            if byte != .backslash {
                text.append(byte)
            } else if let escaped = rest.popFirst() {
                text.append(JSONEscapes.meaning(of: escaped) ?? escaped)
            }
        }
        throw failure(expected: "a closing quote")
    }
}
