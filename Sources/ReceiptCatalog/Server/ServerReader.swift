import Foundation
import ReceiptConfig
import ReceiptWire

/// Reads what a server knows: the plain format, its own files through mappings, any store-side format, or source code.
package struct ServerReader {
    private let mappings: [ServerMapping]
    /// The store's ids, by which a list of products is told from a list of something else.
    private let storeIDs: Set<String>
    package private(set) var catalog: Catalog = Catalog()

    private static let unknownLayout: String =
        "expected a list of products, bare or under 'products'; for any other layout, set server-mapping in receiptwatch.yml"

    package init(mappings: [ServerMapping], store: Catalog = Catalog()) {
        self.mappings = mappings
        storeIDs = store.ids
    }

    /// Reads a file that the user named. One in an unknown layout is searched for ids as source code is.
    package mutating func read(_ file: CatalogFile) throws(CatalogError) {
        let names = file.path.split(separator: "/").suffix(1).map(String.init)
        if let code = SourceCode.File(code: file, under: names, storeIDs: storeIDs) {
            return add(code, as: "source code")
        }
        var store = StoreReader()
        if try store.read(file) { return catalog.add(store.catalog) }
        do throws(TreeError) {
            let (tree, format) = try parse(file)
            let list = try list(in: tree, of: file, format: format)
            if let list, !mappings.isEmpty || !storeIDs.isDisjoint(with: list.ids) { return catalog.add(list) }
            let code = searched(tree, of: file, format: format, under: names)
            let hasStoreIDs = !code.mentions.isEmpty || code.literals.contains { $0.id.map(storeIDs.contains) == true }
            if let list, !hasStoreIDs { return catalog.add(list) }
            guard storeIDs.isEmpty || hasStoreIDs else { throw tree.error(Self.unknownLayout) }
            add(code, as: "\(format), searched for product ids")
        } catch {
            throw CatalogError(file.path, error)
        }
    }

    /// Reads a project's files. Most are about something else, so none is a mistake for being in no known format.
    package mutating func read(_ project: ProjectFolder) {
        var unreadable = project.unreadable
        var fileCount = 0
        for entry in project.files where !entry.isLarge || SourceFormat(path: entry.path) != nil {
            guard let content = FileManager.default.contents(atPath: entry.path) else {
                unreadable.append(entry.path)
                continue
            }
            guard let file = try? CatalogFile(path: entry.path, content: Bytes(content)), !file.text.contains(0) else {
                continue
            }
            if entry.isLarge {
                addMentions(in: file)
            } else if readInProject(file, under: entry.names) {
                fileCount += 1
            }
        }
        let layout = "source code, \(fileCount.counting("file")) read"
        catalog.sources.append(Catalog.Source(path: project.path, format: layout, wasSearched: true))
        if !unreadable.isEmpty { catalog.leftOut.append("\(Set(unreadable).firstFive), which cannot be read") }
        if let large = Set(project.files.filter(\.isLarge).map(\.path)).nonEmpty {
            catalog.leftOut.append("\(large.firstFive): in a folder, a file over 1 MiB is not read")
        }
    }

    /// Returns whether it counts. A store's own file does not show that the code knows a product.
    private mutating func readInProject(_ file: CatalogFile, under names: [String]) -> Bool {
        if let code = SourceCode.File(code: file, under: names, storeIDs: storeIDs) {
            catalog.code.files.append(code)
            return true
        }
        var store = StoreReader()
        guard (try? store.read(file)) != true else { return false }
        guard let (tree, format) = try? parse(file) else {
            // Such as a template of YAML. Notes in a text file are no code.
            if !file.path.hasSuffix(".txt") { addMentions(in: file) }
            return false
        }
        guard !tree.isReport else { return false }
        do throws(TreeError) {
            if var list = try list(in: tree, of: file, format: format),
                list.products.count(where: { storeIDs.contains($0.id) }) * 2 >= max(1, list.products.count)
            {
                list.sources = []
                catalog.add(list)
                return true
            }
        } catch {
            if mappings.isEmpty, !file.text.lines(mentioning: storeIDs).isEmpty {
                catalog.leftOut.append(
                    "the fields of the list \(file.path), which has a mistake on line \(error.line); give it to --server to see which"
                )
            }
        }
        // Any other table is an export, which shows what was bought and not what the server knows.
        guard format != "CSV" else { return false }
        catalog.code.files.append(searched(tree, of: file, format: format, under: names))
        return true
    }

    private func searched(_ tree: Tree, of file: CatalogFile, format: String, under names: [String]) -> SourceCode.File
    {
        var code = SourceCode.File(path: file.path, tokens: [Token](tree: tree), under: names)
        if format == "YAML" { code.addMentions(inSettings: file.text, of: storeIDs) }
        return code
    }

    /// The store's ids in a file that is not understood are not judged, rather than called missing.
    private mutating func addMentions(in file: CatalogFile) {
        catalog.code.files.append(SourceCode.File(path: file.path, mentions: file.text.lines(mentioning: storeIDs)))
    }

    private mutating func add(_ code: SourceCode.File, as format: String) {
        catalog.code.files.append(code)
        catalog.sources.append(Catalog.Source(path: code.path, format: format, wasSearched: true))
    }

    /// Nil if the file is not laid out as the plain format is, and there are no mappings.
    private func list(in tree: Tree, of file: CatalogFile, format: String) throws(TreeError) -> Catalog? {
        var list = ListReader(path: file.path, isTable: format == "CSV")
        if mappings.isEmpty, try !list.readPlain(tree) { return nil }
        for mapping in mappings { try list.read(tree, through: mapping) }
        var catalog = list.catalog
        catalog.sources = [
            Catalog.Source(path: file.path, format: format + (mappings.isEmpty ? "" : " through server-mapping"))
        ]
        return catalog
    }

    /// Reads the plain format from within a file of some other kind.
    package mutating func read(_ tree: Tree, at path: String) throws(TreeError) {
        var list = ListReader(path: path, isTable: false)
        guard try list.readPlain(tree) else { throw tree.error(Self.unknownLayout) }
        catalog.add(list.catalog)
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
}

extension Tree {
    /// A report or a list of accepted findings names products because the server does not know them.
    fileprivate var isReport: Bool { self["findings"] != nil || self["accepted"] != nil }
}
