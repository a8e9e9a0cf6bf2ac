import ReceiptWire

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
