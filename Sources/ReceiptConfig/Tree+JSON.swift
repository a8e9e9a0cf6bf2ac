import ReceiptWire

extension Tree {
    /// Parses JSON as people keep it, with comments and trailing commas. JSON Lines become a list.
    package init(json text: Bytes) throws(TreeError) {
        let strict = Self.blankingLiberties(in: text)
        do {
            self.init(document: try Document.json(strict), of: strict, firstLine: 1)
        } catch {
            let lines = strict.split(separator: .newline, omittingEmptySubsequences: false).enumerated().filter {
                !$1.isBlank
            }
            guard lines.count > 1, (try? Document.json(lines[0].element)) != nil else {
                throw TreeError(line: error.line(in: text), "expected \(error.expected)")
            }
            let items = try lines.map { number, line throws(TreeError) in
                do throws(WireError) {
                    return Tree(document: try Document.json(line), of: line, firstLine: number + 1)
                } catch {
                    throw TreeError(line: number + 1, "expected \(error.expected)")
                }
            }
            self.init(.list(items), line: 1)
        }
    }

    private init(document: Document, of text: Bytes, firstLine: Int) {
        var line = firstLine
        var counted = 0
        func advance(to scalar: Value) -> Int {
            line += text.prefix(scalar.offset).dropFirst(counted).occurrences(of: .newline)
            counted = scalar.offset
            return line
        }
        func tree(_ value: Value) -> Tree {
            switch value.kind {
            case .object:
                let entries = value.members.map { key, member in
                    Entry(key: key.text, line: advance(to: key), value: tree(member))
                }
                return Tree(.map(entries), line: entries.first?.line ?? line)
            case .array:
                let items = value.elements.map(tree)
                return Tree(.list(items), line: items.first?.line ?? line)
            default:
                return Tree(value.kind == .null ? .null : .scalar(value.text), line: advance(to: value))
            }
        }
        self = tree(document.root)
    }

    /// Every byte keeps its place, so that lines still count.
    private static func blankingLiberties(in text: Bytes) -> Bytes {
        let original = Array(text)
        var bytes = original
        var place = 0
        var lastComma: Int?
        while place < bytes.count {
            let rest = original[place...]
            if rest.first == .slash, rest.hasPrefix("//") || rest.hasPrefix("/*") {
                let end =
                    rest.hasPrefix("//")
                    ? rest.position(of: .newline) : rest.dropFirst(2).firstRange(of: "*/")?.upperBound
                for index in place..<(end ?? bytes.count) where bytes[index] != .newline { bytes[index] = .space }
                place = end ?? bytes.count
                continue
            }
            let byte = bytes[place]
            if let lastComma, byte == .closeBrace || byte == .closeBracket { bytes[lastComma] = .space }
            if !byte.isSpace { lastComma = byte == .comma ? place : nil }
            place += 1
            guard byte == .quote else { continue }
            while place < bytes.count, bytes[place] != .quote { place += bytes[place] == .backslash ? 2 : 1 }
            place += 1
        }
        return bytes[...]
    }
}
