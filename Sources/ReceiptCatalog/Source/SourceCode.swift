import ReceiptWire

/// The strings of a project's files.
struct SourceCode: Sendable {
    struct File {
        let path: String
        var literals: [Literal] = []
        /// By the number of their bracket.
        var rows: [Int: [RowField]] = [:]
        /// The first line on which each of the store's ids stands outside a comment, in quotes or not.
        var mentions: [String: Int] = [:]
        /// Whether its format has values without quotes, so that such a mention is as good as a string.
        var needsNoQuotes: Bool = false
    }

    var files: [File] = []
}

extension SourceCode.File {
    /// Nil unless its name is that of source code or of settings. `names` are those of the folders between the
    /// project's and the file, and the file's own.
    init?(code file: CatalogFile, under names: [String], storeIDs: Set<String>) {
        switch SourceFormat(path: file.path) {
        case .code(let language):
            let lexer = SourceLexer(reading: file.text, in: language)
            self.init(path: file.path, tokens: lexer.tokens, under: names)
            mentions = lexer.withoutComments.lines(mentioning: storeIDs)
            needsNoQuotes = language.isSQL || language.isTOML
        case .settings:
            self.init(path: file.path, tokens: [Token](settings: file.text), under: names)
            addMentions(inSettings: file.text, of: storeIDs)
        case nil:
            return nil
        }
    }

    init(path: String, tokens: [Token], under names: [String]) {
        let reader = LiteralReader(reading: tokens.joiningStrings, in: Scope(names: names, outer: nil))
        self.init(path: path, literals: reader.literals, rows: reader.rows)
    }

    /// Spring and its like put the id into the name of a setting: `iap.products.yearly_sub=pro`.
    mutating func addMentions(inSettings text: Bytes, of storeIDs: Set<String>) {
        let lines = text.split(separator: .newline, omittingEmptySubsequences: false)
        let names = lines.map { $0.withoutSettingsComment.prefix { $0 != .equals && $0 != .colon } }
        mentions = Bytes(names.joined(separator: [.newline])).lines(mentioning: storeIDs)
        needsNoQuotes = true
    }
}

extension Bytes {
    /// More dots than this make no id with a setting's name around it.
    private static let mostPartsOfName: Int = 12

    /// The first line of each id that stands by itself, or between the dots of a name without quotes.
    ///
    /// An id of one plain word is left out, since code has such words for many reasons.
    func lines(mentioning ids: Set<String>) -> [String: Int] {
        guard !ids.isEmpty else { return [:] }
        var found: [String: Int] = [:]
        var line = 1
        var counted = startIndex
        for name in split(whereSeparator: { !$0.isOfName && $0 != .dot && $0 != .minus }) where name.count > 2 {
            let isQuoted = self[..<name.startIndex].last.map("\"'`".utf8.contains) == true
            let parts = isQuoted ? [name] : name.split(separator: .dot).prefix(Self.mostPartsOfName)
            for first in parts.indices {
                for last in parts[first...] {
                    let id = self[parts[first].startIndex..<last.endIndex].text
                    guard ids.contains(id), found[id] == nil, id.hasSeveralWords else { continue }
                    line += self[counted..<name.startIndex].occurrences(of: .newline)
                    counted = name.startIndex
                    found[id] = line
                }
            }
        }
        return found
    }
}
