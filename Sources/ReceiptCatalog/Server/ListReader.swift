import ReceiptConfig
import ReceiptWire

/// Reads a server's list of products from one file: in the plain format, or through mappings.
struct ListReader {
    private let path: String
    private let isTable: Bool
    private(set) var catalog: Catalog = Catalog()
    private var foldedKeys: [String: String] = [:]

    private static let names: [(ServerField, [String])] = ServerField.allCases.map { ($0, $0.names) }

    init(path: String, isTable: Bool) {
        self.path = path
        self.isTable = isTable
    }

    mutating func read(_ file: Tree, through mapping: ServerMapping) throws(TreeError) {
        try add(mapping.entries(in: file), mapping: mapping)
    }

    /// Returns false if the file is laid out otherwise.
    mutating func readPlain(_ file: Tree) throws(TreeError) -> Bool {
        guard let entries = plainEntries(in: file), entries.isEmpty || entries.contains(where: \.hasID) else {
            return false
        }
        try add(entries, mapping: nil)
        return true
    }

    private mutating func plainEntries(in file: Tree) -> [ServerEntry]? {
        let isOneProduct =
            file.entries?.contains { ServerField.id.names.contains($0.key.folded) && $0.value.text != nil } == true
        let listed = file.entries?.first { $0.key.folded == "products" }?.value
        let list = listed ?? (isOneProduct ? Tree(.list([file]), line: file.line) : file)
        guard let keyed = list.entries else { return list.items.map { entry($0, id: $0.text == nil ? nil : $0) } }
        let known = Set(ServerField.allCases.flatMap(\.names))
        guard
            keyed.allSatisfy({
                $0.value.entries.map { listed != nil || $0.contains { known.contains($0.key.folded) } }
                    ?? (listed != nil && $0.value.isNull)
            })
        else { return nil }
        return keyed.map { entry($0.value, id: Tree(.scalar($0.key), line: $0.line)) }
    }

    private mutating func entry(_ item: Tree, id: Tree?) -> ServerEntry {
        var members: [String: Tree.Entry] = [:]
        for member in item.entries ?? [] {
            let name = foldedKeys[member.key] ?? member.key.folded
            foldedKeys[member.key] = name
            members[name] = member
        }
        var values: [ServerField: Tree] = [:]
        for (field, names) in Self.names {
            values[field] = names.compactMap { members.removeValue(forKey: $0)?.value }.first
        }
        values[.id] = values[.id] ?? id
        catalog.ignoredKeys.formUnion(members.values.map(\.key.maskedAsHeading))
        return ServerEntry(values, line: id?.line ?? item.line)
    }

    private mutating func add(_ entries: [ServerEntry], mapping: ServerMapping?) throws(TreeError) {
        let marks = Set(entries.compactMap(\.writtenPrice?.provenMark))
        let usualMark = marks.count == 1 ? marks.first : isTable ? nil : "."
        for entry in entries {
            catalog.products += try entry.products(in: path, usualMark: usualMark, mapping: mapping)
        }
    }
}
