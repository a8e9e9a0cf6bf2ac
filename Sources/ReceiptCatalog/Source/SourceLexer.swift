import ReceiptWire

/// Cuts source code into words, strings and symbols, and leaves its comments out.
///
/// It never fails. A quote that is not closed, as in a regular expression or in a page's text, is only a symbol.
struct SourceLexer {
    private let language: Language
    private let depth: Int
    private var rest: Bytes
    private var line: Int
    private var tokens: [Token] = []
    /// For each kind of quote, where a search for its end gave up. Searching again would take quadratic time.
    private var unclosedUntil: [Bytes: Int] = [:]

    /// An interpolation that is longer is taken for text.
    private static let longestInterpolation: Int = 300

    /// `depth` is the number of strings around this text.
    static func tokens(of text: Bytes, in language: Language, firstLine: Int = 1, depth: Int = 0) -> [Token] {
        var lexer = SourceLexer(language: language, depth: depth, rest: text, line: firstLine)
        while let byte = lexer.rest.first { lexer.read(startingWith: byte) }
        return lexer.tokens
    }

    private mutating func read(startingWith byte: UInt8) {
        if byte.isSpace { return advance(to: rest.firstIndex { !$0.isSpace } ?? rest.endIndex) }
        if let end = endOfWord() { return add(.word(rest[..<end].text), endingAt: end) }
        if let end = endOfComment() { return advance(to: end) }
        if language.quotes.utf8.contains(byte), readString(quote: byte) { return }
        if readWordList() { return }
        let isSQLJoin = language.isSQL && rest.hasPrefix("||")
        add(.symbol(isSQLJoin ? .plus : byte), endingAt: rest.startIndex + (isSQLJoin ? 2 : 1))
    }

    private mutating func advance(to end: Int) {
        line += rest[..<end].occurrences(of: .newline)
        rest = rest[end...]
    }

    private mutating func add(_ content: Token.Content, endingAt end: Int) {
        tokens.append(Token(content, line: line))
        advance(to: end)
    }

    /// A dot is part of a word if a name follows it. Otherwise it joins two strings, as in PHP.
    private func endOfWord() -> Int? {
        let end = rest.indices.first { place in
            guard rest[place] == .dot else { return !rest[place].isOfName && rest[place] != .dollar }
            return rest[(place + 1)...].first?.isOfName != true
        }
        return end == rest.startIndex ? nil : end ?? rest.endIndex
    }

    private func endOfComment() -> Int? {
        if let (start, end) = language.blockComment, rest.starts(with: start.utf8) {
            return rest.dropFirst(start.utf8.count).firstRange(of: end)?.upperBound ?? rest.endIndex
        }
        guard language.lineComments.contains(where: { rest.starts(with: $0.utf8) }) else { return nil }
        return rest.position(of: .newline) ?? rest.endIndex
    }

    /// Returns false if the string never ends.
    private mutating func readString(quote: UInt8) -> Bool {
        let isTripled = !language.isSQL && rest.starts(with: [quote, quote, quote])
        let mark = rest.prefix(isTripled ? 3 : 1)
        let mayEndLines = isTripled || language.multilineQuotes.utf8.contains(quote)
        guard let end = closing(mark, mayEndLines: mayEndLines) else { return false }
        let content = rest[mark.endIndex..<end].unescaped
        let standsAlone = tokens.last.map { $0.line < line && !$0.isSymbol(in: "(,=[") } ?? true
        if language.isSQL, quote == .quote {
            tokens.append(Token(.word(content.text), line: line))
        } else if !(isTripled && language.hasDocstrings && standsAlone) {
            dropStringPrefix()
            tokens += [Token](string: content, line: line, depth: depth)
        }
        advance(to: end + mark.count)
        return true
    }

    /// The `f` of Python's `f"…"`, the `@` of Objective-C and their like are no tokens of their own.
    private mutating func dropStringPrefix() {
        while let last = tokens.last, last.line == line,
            last.isSymbol(in: "@#") || ["f", "r", "u", "b", "$", "N", "E", "L"].contains(last.word)
        {
            tokens.removeLast()
        }
    }

    /// Where the quote that ends this string starts.
    private mutating func closing(_ mark: Bytes, mayEndLines: Bool) -> Int? {
        guard rest.startIndex >= unclosedUntil[mark] ?? 0 else { return nil }
        var place = mark.endIndex
        while place < rest.endIndex, mayEndLines || rest[place] != .newline {
            let ahead = rest[place...]
            if ahead.starts(with: mark) {
                guard language.isSQL, ahead.dropFirst().starts(with: mark) else { return place }
                place += 2
            } else if ahead.hasPrefix("\\(") || ahead.hasPrefix("${") || ahead.hasPrefix("#{") {
                // It may hold quotes of its own.
                place = ahead.dropFirst().prefix(Self.longestInterpolation).endOfBrackets ?? place + 2
            } else {
                place += rest[place] == .backslash ? 2 : 1
            }
        }
        unclosedUntil[mark] = place
        return nil
    }

    /// Ruby's `%w[a b]`.
    private mutating func readWordList() -> Bool {
        guard rest.hasPrefix("%w[") || rest.hasPrefix("%w(") else { return false }
        let content = rest.dropFirst(3).prefix { $0 != .closeBracket && $0 != .closeParenthesis }
        let firstLine = line
        let items = content.split(whereSeparator: \.isSpace).map { word in
            advance(to: word.startIndex)
            return [Token](string: word, line: line, depth: depth)
        }
        tokens += [Token](list: items, line: firstLine)
        advance(to: min(content.endIndex + 1, rest.endIndex))
        return true
    }
}

extension UInt8 {
    var isOfName: Bool { isAlphanumeric || self == .underscore }
}

extension Bytes {
    /// The place after the bracket that closes the one with which the text starts, if that is on the same line.
    var endOfBrackets: Int? {
        var depth = 0
        for place in indices {
            switch self[place] {
            case .openBrace, .openParenthesis: depth += 1
            case .closeBrace, .closeParenthesis: depth -= 1
            case .newline: return nil
            default: break
            }
            if depth == 0 { return place + 1 }
        }
        return nil
    }
}
