import ReceiptWire

/// The lists, names and literals of SQL, as dumps write them.
struct SQLSyntax {
    /// As MySQL has them. Elsewhere a backslash is plain text, and a quote is doubled.
    let hasBackslashEscapes: Bool

    private static let backtick: UInt8 = UInt8(ascii: "`")
    private static let escapes: [UInt8: UInt8] = [
        .digitZero: 0, UInt8(ascii: "b"): 8, UInt8(ascii: "t"): .tab, UInt8(ascii: "n"): .newline,
        UInt8(ascii: "r"): .carriageReturn, UInt8(ascii: "Z"): 0x1A,
    ]

    private static func isQuote(_ byte: UInt8) -> Bool { byte == .apostrophe || byte == .quote || byte == backtick }

    /// The items between the parenthesis that starts `text` and its partner, and how many bytes that takes. Nil if the
    /// text ends first.
    func list(starting text: Bytes) -> (items: [Bytes], length: Int)? {
        var items: [Bytes] = []
        var depth = 0
        var itemStart = text.startIndex + 1
        var position = text.startIndex
        while position < text.endIndex {
            let byte = text[position]
            if Self.isQuote(byte) {
                guard let end = closingQuote(in: text[position...]) else { return nil }
                position = end
            } else if byte == .minus, text[position...].hasPrefix("-- ") {
                guard let end = text[position...].position(of: .newline) else { return nil }
                if text[itemStart..<position].isBlank { itemStart = end }
                position = end
            } else if byte == .openParenthesis {
                depth += 1
            } else if byte == .closeParenthesis || (byte == .comma && depth == 1) {
                if depth == 1 {
                    items.append(text[itemStart..<position].trimmed)
                    itemStart = position + 1
                }
                if byte == .closeParenthesis { depth -= 1 }
                if depth == 0 { return (items, position + 1 - text.startIndex) }
            }
            position += 1
        }
        return nil
    }

    /// The place of the quote that closes the one with which `text` starts.
    private func closingQuote(in text: Bytes) -> Int? {
        guard let quote = text.first else { return nil }
        var rest = text.dropFirst()
        while let found = rest.position(of: quote) {
            let backslashes = rest[..<found].reversed().prefix { $0 == .backslash }.count
            rest = rest[found...].dropFirst()
            if hasBackslashEscapes, quote != Self.backtick, !backslashes.isMultiple(of: 2) { continue }
            guard rest.first == quote else { return found }
            rest = rest.dropFirst()
        }
        return nil
    }

    /// Of an expression such as `_binary '…'` or `'…'::jsonb`, the value is that of its first string.
    func value(of item: Bytes) -> SQLValue {
        let hexDigits =
            item.hasPrefix("0x")
            ? item.dropFirst(2) : item.hasPrefix("X'") || item.hasPrefix("x'") ? item.dropFirst(2).dropLast() : nil
        if let blob = hexDigits.flatMap(Hex.decode) { return .bytes(blob[...]) }
        if let text = textWithLineBreaks(of: item) ?? firstString(in: item) { return .bytes(text) }
        if item.text.uppercased() == "NULL" { return .null }
        return (try? Document.json(item))?.root.kind == .number ? .number(item) : .bytes(item)
    }

    private func firstString(in item: Bytes) -> Bytes? {
        guard let start = item.position(of: .apostrophe), let end = closingQuote(in: item[start...]) else { return nil }
        return unescaped(item[(start + 1)..<end])
    }

    /// SQLite writes a line break as `replace('a\nb','\n',char(10))`, with one more `replace` for carriage returns.
    private func textWithLineBreaks(of item: Bytes, depth: Int = 0) -> Bytes? {
        guard depth < 2, item.hasPrefix("replace("),
            let (arguments, _) = list(starting: item.dropFirst("replace".count)),
            arguments.count == 3, let marker = firstString(in: arguments[1])?.nonEmpty,
            let text = textWithLineBreaks(of: arguments[0], depth: depth + 1) ?? firstString(in: arguments[0])
        else { return nil }
        return text.text.replacing(marker.text, with: arguments[2].hasPrefix("char(13") ? "\r" : "\n").utf8Bytes
    }

    private func unescaped(_ text: Bytes) -> Bytes {
        guard text.position(of: .apostrophe) != nil || (hasBackslashEscapes && text.position(of: .backslash) != nil)
        else {
            return text
        }
        var rest = text
        var plain: [UInt8] = []
        plain.reserveCapacity(text.count)
        while let byte = rest.popFirst() {
            if byte == .backslash, hasBackslashEscapes, let escaped = rest.popFirst() {
                plain.append(Self.escapes[escaped] ?? escaped)
            } else {
                plain.append(byte)
                if byte == .apostrophe { rest = rest.dropFirst() }
            }
        }
        return plain[...]
    }

    /// The name, in quotes or bare, with which `text` starts.
    static func firstWord(of text: Bytes) -> Bytes {
        guard let first = text.first, isQuote(first) || first == .openBracket else {
            return text.prefix { !$0.isSpace && $0 != .openParenthesis && $0 != .dot }
        }
        let end = text.dropFirst().position(of: first == .openBracket ? .closeBracket : first)
        return text[...(end ?? text.startIndex)]
    }

    /// The same without its quotes.
    static func name(_ text: Bytes) -> Bytes {
        let word = firstWord(of: text)
        return word.first.map { isQuote($0) || $0 == .openBracket } == true ? word.dropFirst().dropLast() : word
    }
}
