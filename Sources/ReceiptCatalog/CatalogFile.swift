import ReceiptConfig
import ReceiptDumps
import ReceiptWire

/// A catalog file, in UTF-8 whatever it was saved as.
package struct CatalogFile {
    package let path: String
    let text: Bytes

    private static let mostBytes: Int = 256 << 20

    package init(path: String, content: Bytes) throws(CatalogError) {
        self.path = path.pathInWords
        guard !content.hasPrefix("bplist") else {
            throw CatalogError(self.path, "this is a binary property list; run plutil -convert xml1 on it")
        }
        do {
            text = try PlainContent(of: MemoryDump(name: .standardInput, bytes: content)).whole(
                limit: Self.mostBytes)
        } catch {
            throw CatalogError(self.path, error.description)
        }
    }

    /// The tree of a JSON or XML file, or nil for any other.
    func markedUpTree() throws(TreeError) -> Tree? {
        let start = text.drop(while: \.isSpace)
        if start.first == .lessThan {
            return try Tree(xml: start, firstLine: 1 + text[..<start.startIndex].occurrences(of: .newline))
        }
        guard start.first == .openBrace || start.first == .openBracket || start.hasPrefix("//") || start.hasPrefix("/*")
        else { return nil }
        return path.hasSuffix(".yml") || path.hasSuffix(".yaml") ? try Tree(yaml: text) : try Tree(json: text)
    }
}
