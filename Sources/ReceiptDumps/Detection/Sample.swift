import ReceiptWire

/// The start of a dump, on which layouts are tried.
struct Sample {
    let bytes: Bytes
    /// Whether this is the whole dump. If not, its last row is probably incomplete.
    let isWholeDump: Bool

    func rows(_ framing: Framing) -> [Row] {
        var framer = framing.cutter(over: Window(over: bytes))
        var rows: [Row] = []
        while let row = framer.next() { rows.append(row) }
        return isWholeDump ? rows : rows.dropLast()
    }
}

extension Sample {
    init(of window: Window, size: Int) {
        window.fetch(atLeast: size + 1)
        self.init(bytes: window.unread.prefix(size), isWholeDump: window.unread.count <= size)
    }
}

/// A layout that was tried on a sample, and how many receipts it found there.
struct Candidate {
    let score: Int
    /// Settles the details, which may turn out to need the user's word.
    let layout: () throws(DumpError) -> Layout
}

extension ReceiptFinder {
    /// Settles where to look from the hits of each sampled row. `column` is the one that the rows are cells of.
    mutating func learn(from rows: [[Hit]], column: String? = nil) throws(DumpError) {
        func places(_ hits: [Hit]) -> [DottedKey] {
            Set(hits.map(\.path)).sorted { $0.keys.lexicographicallyPrecedes($1.keys) }
        }
        let found = places(rows.flatMap(\.self).best)
        for hits in rows {
            let together = places(hits).filter(found.contains)
            guard together.count > 1 else { continue }
            throw .ambiguous(together.map { "\"\((column.map { $0 + "." } ?? "") + $0.description)\"" })
        }
        if !found.isEmpty { paths = found }
    }
}

extension DumpError {
    static func ambiguous(_ columns: [String]) -> DumpError {
        DumpError("receipts could be in \(Array(columns.prefix(6)).listed("or")); choose one with --column")
    }

    static func noColumn(_ name: String, flag: String, among known: [String]) -> DumpError {
        let names = known.map(\.maskedAsHeading).filter { $0 != .mask && !$0.isEmpty }
        let hint = name.suggestion(among: names)
        let listing = names.isEmpty || !hint.isEmpty ? hint : "; it has \(Array(names.prefix(12)).listed("and"))"
        return DumpError("there is no column or key '\(name)' for \(flag)\(listing)")
    }
}

extension DumpOptions {
    /// The columns that the user named beside the receipt's, with their flags.
    var sideColumns: [(flag: String, name: String)] {
        let single = [
            ("--time-column", timeColumn), ("--id-column", idColumn), ("--by", segmentColumn),
            ("--user-column", userColumn), ("--token-column", tokenColumn),
        ]
        return single.compactMap { flag, name in name.map { (flag, $0) } } + keptColumns.map { ("--keep", $0) }
    }
}
