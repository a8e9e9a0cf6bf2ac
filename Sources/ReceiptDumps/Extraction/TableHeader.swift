import ReceiptWire

/// The names of a table's columns, or none.
struct TableHeader: Sendable {
    var names: [String] = []

    /// The column that `name` means, by its name in any letter case or its number from 1, and the keys inside it.
    func locate(_ name: String) -> (column: Int, inside: DottedKey)? {
        let keys = name.split(separator: ".", omittingEmptySubsequences: false)
        for count in keys.indices.reversed().map({ $0 + 1 }) {
            let wanted = keys.prefix(count).joined(separator: ".")
            let named = names.firstIndex(of: wanted) ?? names.firstIndex { Self.folded($0) == Self.folded(wanted) }
            guard let column = named ?? Int(wanted).flatMap({ $0 > 0 ? $0 - 1 : nil }) else { continue }
            return (column, DottedKey(dotted: keys.dropFirst(count).joined(separator: ".")))
        }
        return nil
    }

    /// People retype `received_at` as `Received At`. Dots stay, or `body.data` would name a column `body_data`.
    private static func folded(_ name: String) -> String { name.lowercased().filter { !" _-".contains($0) } }

    func label(of column: Int) -> String {
        names.indices.contains(column) && !names[column].isEmpty
            ? "\"\(names[column].maskedAsHeading)\"" : String(column + 1)
    }
}
