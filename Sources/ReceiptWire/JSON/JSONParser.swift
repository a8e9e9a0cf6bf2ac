extension Document {
    /// Parses RFC 8259 JSON. Strings may hold bytes that are not UTF-8, as a row saved by Windows does.
    ///
    /// - Parameters:
    ///   - text: One JSON value, with nothing but white space around it.
    ///   - allowingNaN: Reads the `NaN` and `Infinity` that Python writes into exports as null.
    package static func json(_ text: Bytes, allowingNaN: Bool = false) throws(WireError) -> Document {
        guard text.count <= UInt32.max else { throw WireError(.tooLarge, at: 0, expected: "less than 4 GiB") }
        var parser = JSONParser(allowsNaN: allowingNaN)
        parser.tokens.reserveCapacity(min(text.count / 12 + 4, 4096))
        try text.parsing { input throws(WireError) in try parser.parse(input) }
        guard !parser.escapedStrings.isEmpty else { return Document(bytes: text, tokens: parser.tokens) }

        var bytes = Array(text)
        bytes.withMutableSpan { bytes in
            for index in parser.escapedStrings {
                parser.tokens[index].length = UInt32(JSONEscapes.resolve(parser.tokens[index].byteRange, in: &bytes))
            }
        }
        return Document(bytes: bytes[...], tokens: parser.tokens)
    }
}

private struct JSONParser {
    let allowsNaN: Bool
    var tokens: [Token] = []
    var escapedStrings: [Int] = []
    var position: Int = 0

    mutating func parse(_ input: Span<UInt8>) throws(WireError) {
        try parseValue(input, depth: 0)
        if peek(input) != nil { throw failure(input, expected: "the end of the JSON") }
    }

    /// The next byte that is not white space.
    @inline(__always)
    private mutating func peek(_ input: Span<UInt8>) -> UInt8? {
        while position < input.count {
            let byte = input[position]
            if byte > .space || !byte.isSpace { return byte }
            position += 1
        }
        return nil
    }

    @inline(__always)
    private mutating func skip(_ byte: UInt8, _ input: Span<UInt8>) -> Bool {
        guard peek(input) == byte else { return false }
        position += 1
        return true
    }

    private func failure(_ input: Span<UInt8>, expected: String) -> WireError {
        WireError(position < input.count ? .malformed : .truncated, at: min(position, input.count), expected: expected)
    }

    @inline(__always)
    private mutating func addScalar(_ kind: Value.Kind, from start: Int) {
        tokens.append(
            Token(
                kind: kind, start: UInt32(truncatingIfNeeded: start),
                length: UInt32(truncatingIfNeeded: position - start)))
    }

    private mutating func parseValue(_ input: Span<UInt8>, depth: Int) throws(WireError) {
        switch peek(input) {
        case .quote: try parseString(input)
        case .openBrace: try parseContainer(.object, input, depth: depth + 1)
        case .openBracket: try parseContainer(.array, input, depth: depth + 1)
        case UInt8(ascii: "t"): try parseWord("true", as: .boolean, input)
        case UInt8(ascii: "f"): try parseWord("false", as: .boolean, input)
        case UInt8(ascii: "n"): try parseWord("null", as: .null, input)
        case UInt8(ascii: "N") where allowsNaN: try parseWord("NaN", as: .null, input)
        case UInt8(ascii: "I") where allowsNaN: try parseWord("Infinity", as: .null, input)
        default: try parseNumber(input)
        }
    }

    private mutating func parseContainer(_ kind: Value.Kind, _ input: Span<UInt8>, depth: Int) throws(WireError) {
        guard depth <= Limits.nesting else { throw .tooDeep(at: position) }
        let closing: UInt8 = kind == .object ? .closeBrace : .closeBracket
        let opening = tokens.count
        tokens.append(Token(kind: kind))
        position += 1
        if skip(closing, input) { return }
        repeat {
            guard tokens.count < Limits.tokens else {
                throw WireError(.tooLarge, at: position, expected: "at most \(Limits.tokens) keys and values")
            }
            if kind == .object {
                guard peek(input) == .quote else { throw failure(input, expected: "a quoted key") }
                try parseString(input)
                guard skip(.colon, input) else { throw failure(input, expected: "':'") }
            }
            if peek(input) == .quote { try parseString(input) } else { try parseValue(input, depth: depth) }
        } while skip(.comma, input)
        guard skip(closing, input) else {
            throw failure(input, expected: kind == .object ? "',' or '}'" : "',' or ']'")
        }
        tokens[opening].length = UInt32(tokens.count - opening - 1)
    }

    @inline(__always)
    private mutating func parseString(_ input: Span<UInt8>) throws(WireError) {
        let start = position + 1
        position = input.endOfPlainJSONText(from: start)
        if position == input.count || input[position] != .quote { try skipEscapedText(input) }
        addScalar(.string, from: start)
        position += 1
    }

    private mutating func skipEscapedText(_ input: Span<UInt8>) throws(WireError) {
        escapedStrings.append(tokens.count)
        while position < input.count, input[position] == .backslash {
            position += 1
            if position < input.count, input[position] == UInt8(ascii: "u") {
                for _ in 0..<4 {
                    position += 1
                    guard position < input.count, input[position].hexValue != nil else {
                        throw failure(input, expected: "a hexadecimal digit")
                    }
                }
            } else if position == input.count || JSONEscapes.meaning(of: input[position]) == nil {
                throw failure(input, expected: "an escape character")
            }
            position = input.endOfPlainJSONText(from: position + 1)
        }
        guard position < input.count, input[position] == .quote else {
            throw failure(input, expected: "a closing quote")
        }
    }

    private mutating func parseWord(_ word: String, as kind: Value.Kind, _ input: Span<UInt8>) throws(WireError) {
        let start = position
        for byte in word.utf8 {
            guard take(byte, input) else { throw failure(input, expected: "'\(word)'") }
        }
        addScalar(kind, from: start)
    }

    private mutating func parseNumber(_ input: Span<UInt8>) throws(WireError) {
        let start = position
        let isNegative = take(.minus, input)
        if allowsNaN, position < input.count, input[position] == UInt8(ascii: "I") {
            return try parseWord("Infinity", as: .null, input)
        }
        if !take(.digitZero, input) { try skipDigits(input, expected: isNegative ? "a digit" : "a JSON value") }
        if take(.dot, input) { try skipDigits(input, expected: "a digit") }
        if take(UInt8(ascii: "e"), input) || take(UInt8(ascii: "E"), input) {
            _ = take(.plus, input) || take(.minus, input)
            try skipDigits(input, expected: "a digit")
        }
        addScalar(.number, from: start)
    }

    private mutating func take(_ byte: UInt8, _ input: Span<UInt8>) -> Bool {
        guard position < input.count, input[position] == byte else { return false }
        position += 1
        return true
    }

    private mutating func skipDigits(_ input: Span<UInt8>, expected: String) throws(WireError) {
        let start = position
        while position < input.count, input[position].isDigit { position += 1 }
        guard position > start else { throw failure(input, expected: expected) }
    }
}
