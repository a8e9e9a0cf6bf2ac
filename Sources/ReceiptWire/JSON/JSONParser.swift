extension Document {
    /// Parses RFC 8259 JSON. Strings may hold bytes that are not UTF-8, as a row saved by Windows does.
    ///
    /// - Parameters:
    ///   - text: One JSON value, with nothing but white space around it.
    ///   - allowingNaN: Reads the `NaN` and `Infinity` that Python writes into exports as null.
    package static func json(_ text: Bytes, allowingNaN: Bool = false) throws(WireError) -> Document {
        guard text.count <= UInt32.max else { throw WireError(.tooLarge, at: 0, expected: "less than 4 GiB") }
        var parser = JSONParser(allowsNaN: allowingNaN, tokens: UnsharedArray(capacity: min(text.count / 12 + 4, 4096)))
        try text.parsing { input throws(WireError) in try parser.parse(input) }
        let bytes = parser.resolvingEscapes(in: text)
        return Document(bytes: bytes, tokens: parser.tokens)
    }
}

/// Each method takes the offset at which its part starts and returns the one after it, which keeps that in a register.
private struct JSONParser: ~Copyable {
    let allowsNaN: Bool
    var tokens: UnsharedArray<Token>
    var escapedStrings: [Int] = []

    mutating func parse(_ input: Span<UInt8>) throws(WireError) {
        let end = input.pastSpace(try parseValue(input, at: input.pastSpace(0), depth: 0))
        if end < input.count { throw input.failure(at: end, expected: "the end of the JSON") }
    }

    mutating func resolvingEscapes(in text: Bytes) -> Bytes {
        guard !escapedStrings.isEmpty else { return text }
        var bytes = Array(text)
        bytes.withMutableSpan { bytes in
            for index in escapedStrings {
                tokens[index].length = UInt32(JSONEscapes.resolve(tokens[index].byteRange, in: &bytes))
            }
        }
        return bytes[...]
    }

    @inline(__always)
    private mutating func addScalar(_ kind: Value.Kind, from start: Int, to end: Int) {
        tokens.append(
            Token(
                kind: kind, start: UInt32(truncatingIfNeeded: start), length: UInt32(truncatingIfNeeded: end &- start)))
    }

    private mutating func parseValue(_ input: Span<UInt8>, at start: Int, depth: Int) throws(WireError) -> Int {
        switch start < input.count ? input[start] : nil {
        case .quote: try parseString(input, at: start)
        case .openBrace: try parseContainer(.object, input, at: start, depth: depth + 1)
        case .openBracket: try parseContainer(.array, input, at: start, depth: depth + 1)
        case UInt8(ascii: "t"): try parseWord("true", as: .boolean, input, at: start)
        case UInt8(ascii: "f"): try parseWord("false", as: .boolean, input, at: start)
        case UInt8(ascii: "n"): try parseWord("null", as: .null, input, at: start)
        case UInt8(ascii: "N") where allowsNaN: try parseWord("NaN", as: .null, input, at: start)
        case UInt8(ascii: "I") where allowsNaN: try parseWord("Infinity", as: .null, input, at: start)
        default: try parseNumber(input, at: start)
        }
    }

    private mutating func parseContainer(_ kind: Value.Kind, _ input: Span<UInt8>, at start: Int, depth: Int)
        throws(WireError) -> Int
    {
        guard depth <= Limits.nesting else { throw .tooDeep(at: start) }
        let closing: UInt8 = kind == .object ? .closeBrace : .closeBracket
        let opening = tokens.count
        tokens.append(Token(kind: kind))
        var position = input.pastSpace(start &+ 1)
        if input.has(closing, at: position) { return position &+ 1 }
        repeat {
            guard tokens.count < Limits.tokens else {
                throw WireError(.tooLarge, at: position, expected: "at most \(Limits.tokens) keys and values")
            }
            if kind == .object {
                guard input.comes(.quote, at: &position) else {
                    throw input.failure(at: position, expected: "a quoted key")
                }
                position = try parseString(input, at: position)
                guard input.skips(.colon, at: &position) else { throw input.failure(at: position, expected: "':'") }
            }
            position =
                input.comes(.quote, at: &position)
                ? try parseString(input, at: position) : try parseValue(input, at: position, depth: depth)
        } while input.skips(.comma, at: &position)
        guard input.skips(closing, at: &position) else {
            throw input.failure(at: position, expected: kind == .object ? "',' or '}'" : "',' or ']'")
        }
        tokens[opening].length = UInt32(tokens.count - opening - 1)
        return position
    }

    @inline(__always)
    private mutating func parseString(_ input: Span<UInt8>, at quote: Int) throws(WireError) -> Int {
        var end = input.endOfPlainJSONText(from: quote &+ 1)
        if !input.has(.quote, at: end) { end = try skipEscapedText(input, at: end) }
        addScalar(.string, from: quote &+ 1, to: end)
        return end &+ 1
    }

    private mutating func skipEscapedText(_ input: Span<UInt8>, at start: Int) throws(WireError) -> Int {
        escapedStrings.append(tokens.count)
        var position = start
        while input.has(.backslash, at: position) {
            position += 1
            if input.has(UInt8(ascii: "u"), at: position) {
                for _ in 0..<4 {
                    position += 1
                    guard position < input.count, input[position].hexValue != nil else {
                        throw input.failure(at: position, expected: "a hexadecimal digit")
                    }
                }
            } else if position == input.count || JSONEscapes.meaning(of: input[position]) == nil {
                throw input.failure(at: position, expected: "an escape character")
            }
            position = input.endOfPlainJSONText(from: position + 1)
        }
        guard input.has(.quote, at: position) else { throw input.failure(at: position, expected: "a closing quote") }
        return position
    }

    private mutating func parseWord(_ word: String, as kind: Value.Kind, _ input: Span<UInt8>, at start: Int)
        throws(WireError) -> Int
    {
        var position = start
        for byte in word.utf8 {
            guard input.has(byte, at: position) else { throw input.failure(at: position, expected: "'\(word)'") }
            position += 1
        }
        addScalar(kind, from: start, to: position)
        return position
    }

    private mutating func parseNumber(_ input: Span<UInt8>, at start: Int) throws(WireError) -> Int {
        var position = input.has(.minus, at: start) ? start + 1 : start
        if allowsNaN, input.has(UInt8(ascii: "I"), at: position) {
            return try parseWord("Infinity", as: .null, input, at: position)
        }
        position =
            input.has(.digitZero, at: position)
            ? position + 1 : try input.pastDigits(position, expected: position > start ? "a digit" : "a JSON value")
        if input.has(.dot, at: position) { position = try input.pastDigits(position + 1, expected: "a digit") }
        if input.has(UInt8(ascii: "e"), at: position) || input.has(UInt8(ascii: "E"), at: position) {
            let isSigned = input.has(.plus, at: position + 1) || input.has(.minus, at: position + 1)
            position = try input.pastDigits(position + (isSigned ? 2 : 1), expected: "a digit")
        }
        addScalar(.number, from: start, to: position)
        return position
    }
}

extension Span<UInt8> {
    @inline(__always)
    fileprivate func has(_ byte: UInt8, at position: Int) -> Bool {
        UInt(bitPattern: position) < UInt(bitPattern: count) && self[position] == byte
    }

    /// Whether `byte` comes next after any white space, which is passed over.
    @inline(__always)
    fileprivate func comes(_ byte: UInt8, at position: inout Int) -> Bool {
        if has(byte, at: position) { return true }
        position = pastSpace(position)
        return has(byte, at: position)
    }

    @inline(__always)
    fileprivate func skips(_ byte: UInt8, at position: inout Int) -> Bool {
        guard comes(byte, at: &position) else { return false }
        position &+= 1
        return true
    }

    fileprivate func pastSpace(_ start: Int) -> Int {
        var position = start
        while position < count, self[position].isSpace { position += 1 }
        return position
    }

    fileprivate func pastDigits(_ start: Int, expected: String) throws(WireError) -> Int {
        let end = endOfDigits(from: start)
        guard end > start else { throw failure(at: start, expected: expected) }
        return end
    }

    fileprivate func failure(at position: Int, expected: String) -> WireError {
        WireError(position < count ? .malformed : .truncated, at: Swift.min(position, count), expected: expected)
    }
}
