import ReceiptWire

/// Cuts source code into words, strings and symbols, and leaves its comments out.
///
/// It never fails. A quote that is not closed, as in a regular expression or in a page's text, is only a symbol.
struct SourceLexer {
    private let language: Language
    private let depth: Int
    private var rest: Bytes
    private var line: Int
    private(set) var tokens: [Token] = []
    /// The text with its comments turned into spaces, line for line.
    private(set) var withoutComments: Bytes
    private var hasUnclosedComment: Bool = false
    /// After SQL's `VALUES`, where MySQL and SQLite take double quotes for a string and not for a name.
    private var isAmongValues: Bool = false
    /// For each kind of quote, where a search for its end gave up. Searching again would take quadratic time.
    private var unclosedUntil: [Bytes: Int] = [:]

    /// An interpolation that is longer is taken for text.
    private static let longestInterpolation: Int = 300

    /// `depth` is the number of strings around this text.
    init(reading text: Bytes, in language: Language, firstLine: Int = 1, depth: Int = 0) {
        self.language = language
        self.depth = depth
        rest = text
        withoutComments = text
        line = firstLine
        while let byte = rest.first { read(startingWith: byte) }
    }

    private mutating func read(startingWith byte: UInt8) {
        if byte.isSpace { return advance(to: rest.firstIndex { !$0.isSpace } ?? rest.endIndex) }
        if let end = endOfWord() { return readWord(endingAt: end) }
        if let end = endOfComment() { return skipComment(endingAt: end) }
        // TOML's dots join no strings.
        if language.isTOML, byte == .dot { return advance(to: rest.startIndex + 1) }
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

    private mutating func skipComment(endingAt end: Int) {
        for place in rest.startIndex..<end where rest[place] != .newline { withoutComments[place] = .space }
        advance(to: end)
    }

    /// The last part of a key of TOML is a string, with or without quotes.
    private mutating func readWord(endingAt end: Int) {
        let word = rest[..<end]
        if language.isSQL, word.count == 6, ["values", "insert"].contains(word.text.lowercased()) {
            isAmongValues = word.text.lowercased() == "values"
        }
        let isKey = language.isTOML && rest[end...].first { $0 != .space }.map("=]".utf8.contains) == true
        let key = isKey ? word.split(separator: .dot).last.flatMap(Template.init) : nil
        add(key.map(Token.Content.string) ?? .word(word.text), endingAt: end)
    }

    /// A dot is part of a word if a name follows it. Otherwise it joins two strings, as in PHP.
    private func endOfWord() -> Int? {
        let end = rest.indices.first { place in
            guard rest[place] == .dot else { return !rest[place].isOfName && rest[place] != .dollar }
            return rest[(place + 1)...].first?.isOfName != true
        }
        return end == rest.startIndex ? nil : end ?? rest.endIndex
    }

    /// The slashes of `https://`, `src/*` and `/\/*/` start none.
    private mutating func endOfComment() -> Int? {
        let previous = withoutComments[..<rest.startIndex].last
        if let (start, end) = language.blockComment, rest.starts(with: start.utf8), !hasUnclosedComment,
            previous != .backslash
        {
            let found = endOfBlockComment(start: start, end: end)
            hasUnclosedComment = found == nil
            return found
        }
        guard language.lineComments.contains(where: { rest.starts(with: $0.utf8) }),
            !(rest.hasPrefix("//") && (previous == .colon || previous == .backslash))
        else { return nil }
        return rest.position(of: .newline) ?? rest.endIndex
    }

    private func endOfBlockComment(start: String, end: String) -> Int? {
        var inside = rest.dropFirst(start.utf8.count)
        var depth = 1
        while let closing = inside.firstRange(of: end) {
            if language.nestsComments { depth += inside[..<closing.lowerBound].text.ranges(of: start).count }
            depth -= 1
            if depth == 0 { return closing.upperBound }
            inside = inside[closing.upperBound...]
        }
        return nil
    }

    /// Returns false if the string never ends.
    private mutating func readString(quote: UInt8) -> Bool {
        let isTripled = !language.isSQL && rest.starts(with: [quote, quote, quote])
        let mark = rest.prefix(isTripled ? 3 : 1)
        let mayEndLines = isTripled || language.multilineQuotes.utf8.contains(quote)
        guard let end = closing(mark, mayEndLines: mayEndLines) else { return false }
        let content = rest[mark.endIndex..<end].unescaped
        let standsAlone = tokens.last.map { $0.line < line && !$0.isSymbol(in: "(,=[") } ?? true
        if isTripled, language.hasDocstrings, standsAlone {
            skipComment(endingAt: end + mark.count)
            return true
        }
        if language.isSQL, quote == .quote, !isAmongValues {
            tokens.append(Token(.word(content.text), line: line))
        } else {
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
                place += rest[place] == .backslash && !isFinalBackslash(ahead, before: mark) ? 2 : 1
            }
        }
        unclosedUntil[mark] = place
        return nil
    }

    /// Go's raw strings and standard SQL have no escapes, as in `'C:\'`. What follows the quote tells.
    private func isFinalBackslash(_ text: Bytes, before mark: Bytes) -> Bool {
        guard language.isSQL || mark.first == UInt8(ascii: "`"), text.dropFirst().starts(with: mark) else {
            return false
        }
        return text.dropFirst(2).first.map(",);\r\n".utf8.contains) ?? true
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
