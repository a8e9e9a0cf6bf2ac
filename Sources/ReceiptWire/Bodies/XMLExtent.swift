/// Finds where the XML at the start of a text ends. It only follows the tags, and leaves the rest to the parser.
package struct XMLExtent {
    /// What proxies and storage services answer with, and property lists. None is a provider's callback.
    private static let rootsOfPages: Set<String> = [
        "html", "head", "title", "body", "center", "h1", "h2", "h3", "div", "p", "pre", "br", "b", "script", "meta",
        "error", "errors", "errorresponse", "plist",
    ]
    private static let nameAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || $0 >= 0x80 || "-_.:".utf8.contains($0) }

    private var root: Bytes?
    /// Nil if the text ends first. A record that is cut off ends where the next one starts.
    package private(set) var length: Int?
    /// Whether the root element has its end.
    package private(set) var isWhole: Bool = false
    package private(set) var mostAttributes: Int = 0

    /// Whether it starts with an element, and not one of an error page.
    package var mayBeCallback: Bool { root.map { !Self.rootsOfPages.contains($0.text.lowercased()) } ?? false }

    package init(starting text: Bytes) {
        var rest = text
        var depth = 0
        while let open = rest.position(of: .lessThan), depth > 0 || rest[..<open].isBlank {
            let tag = rest[open...]
            let name = Self.nameAlphabet.prefix(of: tag.dropFirst())
            if depth > 0, text[open - 1] == .newline, tag.hasPrefix("<?xml ") || name == root {
                length = open - text.startIndex
                return
            }
            let isRemark = tag.hasPrefix("<?") || tag.hasPrefix("<!")
            if root == nil, !isRemark {
                guard name.first?.isDigit == false else { return }
                root = name
            }
            guard let end = end(of: tag) else { return }
            rest = text[end...]
            guard !isRemark else { continue }
            depth += tag.hasPrefix("</") ? -1 : text[end - 2] == .slash ? 0 : 1
            guard depth == 0 else { continue }
            (length, isWhole) = (end - text.startIndex, true)
            return
        }
    }

    private mutating func end(of tag: Bytes) -> Int? {
        let hasSubset =
            tag.hasPrefix("<!DOCTYPE") && tag.first { $0 == .openBracket || $0 == .greaterThan } == .openBracket
        let closing = tag.hasPrefix("<!--") ? "-->" : tag.hasPrefix("<![CDATA[") ? "]]>" : hasSubset ? "]>" : nil
        if let closing { return tag.firstRange(of: closing)?.upperBound }
        var rest = tag.dropFirst()
        var attributes = 0
        // No tag holds a `<`, so one that does was cut off before it.
        while let mark = rest.firstIndex(where: {
            $0 == .greaterThan || $0 == .lessThan || $0 == .quote || $0 == .apostrophe
        }) {
            guard rest[mark] != .greaterThan else { return mark + 1 }
            guard rest[mark] != .lessThan else { return mark }
            guard let end = rest[(mark + 1)...].firstIndex(where: { $0 == tag[mark] || $0 == .lessThan }) else { break }
            attributes += 1
            mostAttributes = max(mostAttributes, attributes)
            rest = rest[(rest[end] == .lessThan ? end : end + 1)...]
        }
        return nil
    }
}
