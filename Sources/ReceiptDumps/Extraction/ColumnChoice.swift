import ReceiptWire

/// The columns to read from a table that holds no receipts, such as a ledger.
package struct ColumnChoice: Sendable {
    /// For each column, the names that it may have, best first. Case, spaces and `_` do not matter.
    let names: [[String]]
    /// So many of the first columns are keys. A table must have one of them.
    let keyCount: Int
    /// What to say of a table that has none.
    let advice: String
    /// By folded name.
    private let places: [Bytes: [(column: Int, rank: Int)]]

    package init(names: [[String]], keyCount: Int, advice: String) {
        self.names = names
        self.keyCount = keyCount
        self.advice = advice
        let pairs = names.enumerated().flatMap { column, names in
            names.enumerated().map { ($1.utf8Bytes.folded, [(column: column, rank: $0)]) }
        }
        places = Dictionary(pairs, uniquingKeysWith: +)
    }

    /// For each column, the value under its best name.
    func pick<Item>(from named: some Sequence<(name: Bytes, item: Item)>) -> [Item?] {
        var picked = [Item?](repeating: nil, count: names.count)
        var ranks = [Int](repeating: .max, count: names.count)
        for (name, item) in named {
            for (column, rank) in places[name.folded] ?? [] where rank < ranks[column] {
                (picked[column], ranks[column]) = (item, rank)
            }
        }
        return picked
    }

    func hasKey<Item>(_ picked: [Item?]) -> Bool { picked.prefix(keyCount).contains { $0 != nil } }
}
