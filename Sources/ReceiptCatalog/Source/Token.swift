import ReceiptWire

/// A piece of a source file that is no comment.
struct Token {
    enum Content {
        /// A name or number, with its dots: `Bundle.main.bundleIdentifier`.
        case word(String)
        /// A string that may be a product id, or part of one.
        case string(Template)
        /// Any other string.
        case prose
        case symbol(UInt8)
    }

    let content: Content
    let line: Int

    init(_ content: Content, line: Int) {
        self.content = content
        self.line = line
    }

    var word: String? { if case .word(let word) = content { word } else { nil } }
    var template: Template? { if case .string(let template) = content { template } else { nil } }

    func isSymbol(in symbols: String) -> Bool {
        if case .symbol(let symbol) = content { symbols.utf8.contains(symbol) } else { false }
    }
}

extension [Token] {
    /// Strings that hold strings are followed so deep.
    private static let deepestEmbedding: Int = 3

    /// The tokens for the content of one string: those of the JSON, SQL or list in it, or else the string itself.
    init(string content: Bytes, line: Int, depth: Int = 0) {
        let text = content.trimmed
        if depth < Self.deepestEmbedding, let language = Language(embeddedIn: text) {
            let breaks = content[..<text.startIndex].occurrences(of: .newline)
            let inner = SourceLexer(reading: text, in: language, firstLine: line + breaks, depth: depth + 1).tokens
            self = language.isSQL ? inner.bracketed(by: "{}", line: line) : inner
        } else if let items = text.listItems {
            self.init(
                list: items.map { [Token(Template($0).map(Token.Content.string) ?? .prose, line: line)] }, line: line)
        } else {
            self = [Token(Template(content).map(Token.Content.string) ?? .prose, line: line)]
        }
    }

    init(list items: [[Token]], line: Int) {
        self = Array(items.joined(separator: [Token(.symbol(.comma), line: line)])).bracketed(by: "[]", line: line)
    }

    func bracketed(by brackets: String, line: Int) -> [Token] {
        let symbols = brackets.utf8.map { Token(.symbol($0), line: line) }
        return [symbols[0]] + self + [symbols[1]]
    }
}

extension Language {
    /// Remote configuration keeps JSON in a string, and migrations keep SQL in one.
    fileprivate init?(embeddedIn text: Bytes) {
        let isQuotedFirst = text.first { !$0.isSpace && $0 != .openBrace && $0 != .openBracket } == .quote
        if text.first == .openBrace || text.first == .openBracket, isQuotedFirst {
            self = .json
        } else if text.prefix(7).text.uppercased() == "INSERT " {
            self = .sql
        } else {
            return nil
        }
    }
}

extension Bytes {
    /// The items of `a,b`, or of PostgreSQL's `{a,b}`. Nil for any other text.
    fileprivate var listItems: [Bytes]? {
        let isBracketed =
            (first == .openBrace && last == .closeBrace) || (first == .openBracket && last == .closeBracket)
        let inner = isBracketed ? dropFirst().dropLast() : self
        guard inner.contains(where: { $0 == .comma || $0 == .semicolon || $0 == .pipe }) else { return nil }
        let items = inner.split { $0 == .comma || $0 == .semicolon || $0 == .pipe }.map(\.trimmed)
        return items.contains { $0.contains(where: \.isSpace) } ? nil : items
    }

    /// Without the escapes that JSON within a string needs. Any other stays, so that `\(name)` is still known.
    var unescaped: Bytes {
        guard contains(.backslash) else { return self }
        var plain: Bytes = []
        var rest = self
        while let byte = rest.popFirst() {
            if byte == .backslash, let next = rest.first, "\"'\\/nrt".utf8.contains(next) {
                plain.append(next.isLetter ? .space : next)
                rest.removeFirst()
            } else {
                plain.append(byte)
            }
        }
        return plain
    }
}
