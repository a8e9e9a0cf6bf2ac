import ReceiptWire

/// A JSON value that a program logged with line breaks, each line of which its logger may have given a prefix.
struct IndentedJSON {
    private var extent: JSONExtent = JSONExtent()
    /// How many words come before the JSON on each line. The second line tells.
    private var prefixWords: Int?
    private(set) var isOpen: Bool = true

    /// Nil unless the line ends with the brackets that open a value.
    init?(startingIn line: Bytes) {
        let text = line.trimmed
        guard text.last == .openBrace || text.last == .openBracket else { return nil }
        let brackets = text.reversed().prefix { $0 == .openBrace || $0 == .openBracket || $0 == .space }.count
        _ = extent.end(in: text.suffix(brackets).trimmed)
    }

    /// The part of a line that goes on with the value, or nil if the line is about something else.
    mutating func continuation(in line: Bytes) -> Bytes? {
        let text = line.trimmed
        let words = prefixWords ?? Self.prefixWords(of: text)
        let json = text.droppingWords(words).trimmed
        guard Self.isLineOfJSON(json) else { return nil }
        prefixWords = words
        isOpen = extent.end(in: json) == nil
        return json
    }

    /// After an opening bracket comes a key, or another bracket.
    private static func prefixWords(of line: Bytes) -> Int {
        let words = line.split(whereSeparator: \.isSpace)
        return words.firstIndex { $0.first == .quote || $0.allSatisfy(isPunctuation) } ?? 0
    }

    private static func isLineOfJSON(_ text: Bytes) -> Bool {
        guard let first = text.first else { return false }
        if first == .closeBrace || first == .closeBracket || text.allSatisfy(isPunctuation) { return true }
        if first == .quote, text.contains("\":") || text.contains("\" :") { return true }
        return (try? Document.json(text.last == .comma ? text.dropLast() : text)) != nil
    }

    private static func isPunctuation(_ byte: UInt8) -> Bool { "{}[], ".utf8.contains(byte) }
}
