import ReceiptWire

/// Takes the rows from the `INSERT` statements of a SQL dump, one at a time, however long a statement is.
struct InsertReader {
    struct Row {
        let table: String
        /// From the statement, or else from the table's `CREATE TABLE`. Empty if neither has them.
        let names: [Bytes]
        let values: [SQLValue]
    }

    /// The words that start a line of `CREATE TABLE` that is about no column.
    private static let constraintWords: Set<String> = [
        "PRIMARY", "UNIQUE", "KEY", "INDEX", "CONSTRAINT", "FOREIGN", "CHECK", "FULLTEXT", "SPATIAL",
    ]
    private static let tableOpenings: [String] = ["CREATE TABLE IF NOT EXISTS ", "CREATE TABLE "]
    /// A statement's table and columns come within so many bytes.
    private static let longestHeading: Int = 64 << 10

    /// Moves through the stream, and counts its lines.
    private var framer: Framer
    private var syntax: SQLSyntax
    private var columnsByTable: [String: [Bytes]] = [:]
    /// The statement whose rows are being read.
    private var statement: (table: String, names: [Bytes])?

    private var window: Window { framer.window }
    private var cutOff: DumpError { DumpError("the statement is cut off at line \(framer.line)") }

    init(_ window: Window) {
        framer = Framer(.lines, over: window)
        syntax = SQLSyntax(hasBackslashEscapes: Self.isMySQL(window.unread))
    }

    static func isMySQL(_ start: Bytes) -> Bool {
        ["-- MySQL dump", "-- MariaDB dump", "INSERT INTO `", "CREATE TABLE `"].contains(where: start.contains)
    }

    mutating func nextRow() throws(DumpError) -> Row? {
        while moveToNextWord() {
            guard let (table, names) = statement else {
                try readStatement()
                continue
            }
            guard window.unread.first == .openParenthesis else {
                // That is its semicolon, or a clause such as ON DUPLICATE KEY UPDATE.
                statement = nil
                if window.unread.first == .semicolon { framer.skip(1) }
                continue
            }
            return Row(table: table, names: names, values: try takeList().map(syntax.value))
        }
        if let failure = window.failure { throw failure }
        guard statement == nil else { throw cutOff }
        return nil
    }

    /// False at the end of the stream.
    private mutating func moveToNextWord() -> Bool { framer.skip { $0.isSpace || $0 == .comma } }

    private mutating func readStatement() throws(DumpError) {
        window.fetch(atLeast: Self.longestHeading)
        let opening = window.unread.prefix(32).inUpperCase
        if opening.hasPrefix("INSERT ") || opening.hasPrefix("REPLACE "), let into = opening.firstRange(of: "INTO ") {
            try readInsert(into: takeTableName(after: into.upperBound))
        } else if let words = Self.tableOpenings.first(where: { opening.starts(with: $0.utf8) }) {
            let table = takeTableName(after: words.count)
            guard moveToNextWord(), window.unread.first == .openParenthesis else { return }
            let lines = try takeList().filter { !Self.constraintWords.contains($0.prefix(while: \.isLetter).text) }
            columnsByTable[table] = lines.map(SQLSyntax.name)
        } else {
            let isComment = opening.hasPrefix("--")
            let other = window.unread.prefix { $0 != .newline && (isComment || $0 != .semicolon) }
            framer.skip(min(other.count + 1, window.unread.count))
        }
    }

    /// One without `VALUES`, as in a trigger, holds no rows.
    private mutating func readInsert(into table: String) throws(DumpError) {
        var names = columnsByTable[table] ?? []
        if moveToNextWord(), window.unread.first == .openParenthesis { names = try takeList().map(SQLSyntax.name) }
        guard moveToNextWord() else { throw cutOff }
        window.fetch(atLeast: Self.longestHeading)
        guard window.unread.prefix("VALUES".count).inUpperCase.hasPrefix("VALUES") else { return }
        framer.skip("VALUES".count)
        statement = (table, names)
    }

    /// Without its schema and its quotes.
    private mutating func takeTableName(after count: Int) -> String {
        framer.skip(count)
        var name: Bytes = []
        repeat {
            if window.unread.first == .dot { framer.skip(1) }
            let word = SQLSyntax.firstWord(of: window.unread)
            name = SQLSyntax.name(word)
            framer.skip(word.count)
        } while window.unread.first == .dot
        return name.text
    }

    /// The items of the list in parentheses that comes next.
    private mutating func takeList() throws(DumpError) -> [Bytes] {
        while true {
            if let (items, length) = syntax.list(starting: window.unread) {
                framer.skip(length)
                return items
            }
            guard window.unread.count <= Limits.recordBytes else {
                throw DumpError(
                    "line \(framer.line): a row is over the limit of \(Limits.recordBytes >> 20) MiB; "
                        + "dump the table without it"
                )
            }
            guard window.extend() else { throw window.failure ?? cutOff }
        }
    }
}

extension Bytes {
    fileprivate var inUpperCase: Bytes { map { $0.isLetter ? $0 & ~0x20 : $0 }[...] }
}
