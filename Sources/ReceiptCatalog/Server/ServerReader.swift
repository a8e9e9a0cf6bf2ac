import ReceiptConfig
import ReceiptWire

/// Reads what a server knows: the plain format, its own files through mappings, or any store-side format.
package struct ServerReader {
    private let mappings: [ServerMapping]
    package private(set) var catalog: Catalog = Catalog()

    package init(mappings: [ServerMapping]) { self.mappings = mappings }

    package mutating func read(_ file: CatalogFile) throws(CatalogError) {
        var store = StoreReader()
        if try store.read(file) { return catalog.add(store.catalog) }
        do throws(TreeError) {
            let (tree, format) = try parse(file)
            if mappings.isEmpty {
                try add(plainEntries(in: tree), at: file.path, isTable: format == "CSV", mapping: nil)
            }
            for mapping in mappings {
                try add(mapping.entries(in: tree), at: file.path, isTable: format == "CSV", mapping: mapping)
            }
            catalog.sources.append(
                Catalog.Source(path: file.path, format: format + (mappings.isEmpty ? "" : " through server-mapping")))
        } catch {
            throw CatalogError(file.path, error)
        }
    }

    /// Reads the plain format from within a file of some other kind.
    package mutating func read(_ tree: Tree, at path: String) throws(TreeError) {
        try add(plainEntries(in: tree), at: path, isTable: false, mapping: nil)
    }

    private func parse(_ file: CatalogFile) throws(TreeError) -> (Tree, format: String) {
        if let tree = try file.markedUpTree() { return (tree, file.text.trimmed.first == .lessThan ? "XML" : "JSON") }
        let lines = file.text.split(separator: .newline).map(\.trimmed).filter { !$0.isEmpty && !$0.hasPrefix("#") }
        let idColumns = mappings.flatMap(\.idColumns).nonEmpty ?? ServerField.ids.flatMap(\.names)
        let isYAML =
            lines.prefix(50).contains { $0.hasPrefix("- ") || $0.hasPrefix("-\t") }
            || lines.first?.hasSuffix(":") == true
        if !isYAML, let table = try Table(file.text, isHeader: { $0.contains(where: idColumns.contains) }) {
            return (Tree(.list(table.rows()), line: 1), "CSV")
        }
        if lines.allSatisfy({ $0.allSatisfy { $0.isAlphanumeric || "._-:".utf8.contains($0) } }), !isYAML {
            let numbered = file.text.split(separator: .newline, omittingEmptySubsequences: false).map(\.trimmed)
                .enumerated()
            let ids = numbered.filter { !$1.isEmpty && !$1.hasPrefix("#") }.map { Tree(.scalar($1.text), line: $0 + 1) }
            return (Tree(.list(ids), line: 1), "one id a line")
        }
        let tree = try Tree(yaml: file.text)
        guard tree.text == nil else {
            throw TreeError(line: 1, "expected JSON, YAML, XML, or a table with a column named id")
        }
        return (tree, "YAML")
    }

    private mutating func plainEntries(in file: Tree) throws(TreeError) -> [ServerEntry] {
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
        else {
            throw list.error(
                "expected a list of products, bare or under 'products'; for any other layout, set server-mapping in receiptwatch.yml"
            )
        }
        return keyed.map { entry($0.value, id: Tree(.scalar($0.key), line: $0.line)) }
    }

    private var foldedKeys: [String: String] = [:]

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

    private static let names: [(ServerField, [String])] = ServerField.allCases.map { ($0, $0.names) }

    private mutating func add(_ entries: [ServerEntry], at path: String, isTable: Bool, mapping: ServerMapping?)
        throws(TreeError)
    {
        let marks = Set(entries.compactMap(\.writtenPrice?.provenMark))
        let usualMark = marks.count == 1 ? marks.first : isTable ? nil : "."
        for entry in entries {
            catalog.products += try entry.products(in: path, usualMark: usualMark, mapping: mapping)
        }
    }
}
