/// Finds where the XML at the start of a text ends. It only follows the tags, and leaves the rest to the parser.
package struct XMLExtent {
    /// What proxies and storage services answer with, and property lists. None is a provider's callback.
    private static let rootsOfPages: Set<String> = [
        "html", "head", "title", "body", "center", "h1", "h2", "h3", "div", "p", "pre", "br", "b", "script", "meta",
        "error", "errors", "errorresponse", "plist",
    ]
    private static let nameAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || $0 >= 0x80 || "-_.:".utf8.contains($0) }

    /// Where it ends, in bytes from the start of the text.
    package enum End: Equatable {
        case closed(length: Int)
        /// Another record starts before its root element is closed.
        case interrupted(length: Int)
        /// The text ends first.
        case open
        case notXML
    }

    /// With its namespace's prefix.
    package private(set) var root: Bytes?
    package private(set) var end: End = .open

    /// Whether it starts with an element, and not one of an error page.
    package var mayBeCallback: Bool { root.map { !Self.rootsOfPages.contains($0.text.lowercased()) } ?? false }

    package init(starting text: Bytes) { end = scan(text) }

    private mutating func scan(_ text: Bytes) -> End {
        var rest = text
        // Only elements of the root's name are counted, so that a tag that HTML leaves open does no harm.
        var depth = 0
        while let open = rest.position(of: .lessThan) {
            let tag = rest[open...]
            guard tag.count > 1 else { return .open }
            let (isClosing, isRemark) = (tag.hasPrefix("</"), tag.hasPrefix("<?") || tag.hasPrefix("<!"))
            let name = Self.nameAlphabet.prefix(of: tag.dropFirst(isClosing ? 2 : 1))
            if root == nil {
                guard rest[..<open].isBlank, isRemark || (!isClosing && name.first?.isDigit == false) else {
                    return .notXML
                }
                root = isRemark ? nil : name
            }
            guard let end = Self.end(of: tag) else { return .open }
            rest = text[end...]
            let isRoot = name == root && !isRemark
            if depth > 0,
                tag.hasPrefix("<?xml ") || (isRoot && !isClosing && Self.startsRecord(at: open..<end, in: text))
            {
                return .interrupted(length: open - text.startIndex)
            }
            guard isRoot else { continue }
            depth += isClosing ? -1 : text[end - 2] == .slash ? 0 : 1
            if depth == 0 { return .closed(length: end - text.startIndex) }
        }
        return root == nil && !rest.isBlank ? .notXML : .open
    }

    /// A child may have its root's name. Unlike a record, it is indented or holds only text.
    private static func startsRecord(at tag: Range<Int>, in text: Bytes) -> Bool {
        text[tag.lowerBound - 1] == .newline && text[tag.upperBound...].first { !$0.isSpace } == .lessThan
    }

    private static func end(of tag: Bytes) -> Int? {
        if tag.hasPrefix("<!--") { return tag.firstRange(of: "-->")?.upperBound }
        if tag.hasPrefix("<![CDATA[") { return tag.firstRange(of: "]]>")?.upperBound }
        var rest = tag.dropFirst()
        if tag.hasPrefix("<!DOCTYPE"), tag.first(where: { $0 == .openBracket || $0 == .greaterThan }) == .openBracket {
            rest = rest.drop { $0 != .closeBracket }
        }
        var quote: UInt8?
        for place in rest.indices {
            switch rest[place] {
            // No tag holds one, so this tag was cut off before it.
            case .lessThan: return place
            case .greaterThan where quote == nil: return place + 1
            case quote: quote = nil
            case .quote, .apostrophe: quote = quote ?? rest[place]
            default: break
            }
        }
        return nil
    }
}
