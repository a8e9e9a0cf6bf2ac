/// Where to find a record again.
package struct Locator: Hashable, Comparable, Sendable, CustomStringConvertible, JSONConvertible {
    package let source: String
    /// From 1, or 0 where only the row id tells.
    package let line: Int
    /// The record's place among the items of a JSON list.
    package let item: Int?
    /// What the record's row has in `--id-column`.
    package let rowID: String?
    /// What exactly is wrong with this record, such as the byte at which reading stopped.
    package var note: String?

    package init(source: String, line: Int, item: Int? = nil, rowID: String? = nil, note: String? = nil) {
        self.source = source
        self.line = line
        self.item = item
        self.rowID = rowID
        self.note = note
    }

    package init?(_ json: JSON) {
        guard let source = json["source"]?.string, let line = json["line"]?.integer else { return nil }
        self.init(
            source: source, line: line, item: json["item"]?.integer, rowID: json["id"]?.string,
            note: json["note"]?.string)
    }

    package var json: JSON {
        JSON(omittingNil: ["source": source, "line": line, "item": item, "id": rowID, "note": note])
    }

    package var description: String {
        source + (line > 0 ? ":\(line)" : "") + (item.map { " item \($0)" } ?? "") + (rowID.map { " id \($0)" } ?? "")
    }

    /// A total order, so that the examples kept do not depend on the order in which they were met.
    package static func < (left: Locator, right: Locator) -> Bool {
        guard left.source == right.source else { return left.source < right.source }
        guard left.line == right.line else { return left.line < right.line }
        return (left.item ?? 0, left.rowID ?? "", left.note ?? "") < (
            right.item ?? 0, right.rowID ?? "", right.note ?? ""
        )
    }
}
