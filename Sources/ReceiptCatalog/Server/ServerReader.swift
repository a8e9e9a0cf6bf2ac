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
        storeIDs = Set(store.products.flatMap(\.perStore).map(\.id))
    }

    /// Reads a file that the user named. One in an unknown layout is searched for ids as source code is.
    package mutating func read(_ file: CatalogFile) throws(CatalogError) {
        let name = file.path.split(separator: "/").suffix(1).map(String.init)
        if let tokens = file.sourceTokens { return addCode(tokens, of: file, under: name, as: "source code") }
        var store = StoreReader()
        if try store.read(file) { return catalog.add(store.catalog) }
        do throws(TreeError) {
            let (tree, format) = try parse(file)
            let list = try list(in: tree, of: file, format: format)
            let isListOfStore = list?.products.contains { storeIDs.contains($0.id) } == true
            if let list, isListOfStore || !mappings.isEmpty || !tree.mentions(storeIDs) { return catalog.add(list) }
            guard storeIDs.isEmpty || tree.mentions(storeIDs) else { throw tree.error(Self.unknownLayout) }
            addCode([Token](tree: tree), of: file, under: name, as: "\(format), searched for product ids")
        } catch {
            throw CatalogError(file.path, error)
        }
    }

    /// Reads a project's files. Most are about something else, so none is a mistake for being in no known format.
    package mutating func read(_ project: ProjectFolder) {
        var unreadable = project.unreadable
        var fileCount = 0
        for entry in project.files {
            guard let content = FileManager.default.contents(atPath: entry.path) else {
                unreadable.append(entry.path)
                continue
            }
            guard let file = try? CatalogFile(path: entry.path, content: Bytes(content)), !file.text.contains(0) else {
                continue
            }
            if readInProject(file, under: entry.names) { fileCount += 1 }
        }
        catalog.sources.append(
            Catalog.Source(
                path: project.path, format: "source code, \(fileCount.counting("file")) read", wasSearched: true))
        if !unreadable.isEmpty {
            catalog.leftOut.append("\(Set(unreadable).phrase): too large, or cannot be read")
        }
    }

    /// Returns false for a store's own file, which does not show that the code knows a product.
    private mutating func readInProject(_ file: CatalogFile, under names: [String]) -> Bool {
        if let tokens = file.sourceTokens {
            catalog.code.add(tokens, of: file.path, under: names)
            return true
        }
        var store = StoreReader()
        guard (try? store.read(file)) == false, let (tree, format) = try? parse(file), !tree.isReport else {
            return false
        }
        if var list = (try? list(in: tree, of: file, format: format)) ?? nil,
            list.products.count(where: { storeIDs.contains($0.id) }) * 2 >= max(1, list.products.count)
        {
            list.sources = []
            catalog.add(list)
        } else {
            catalog.code.add([Token](tree: tree), of: file.path, under: names)
        }
        return true
    }

    private mutating func addCode(_ tokens: [Token], of file: CatalogFile, under names: [String], as format: String) {
        catalog.code.add(tokens, of: file.path, under: names)
        catalog.sources.append(Catalog.Source(path: file.path, format: format, wasSearched: true))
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

extension CatalogFile {
    /// Nil unless its name is that of source code or of settings.
    fileprivate var sourceTokens: [Token]? {
        switch SourceFormat(path: path) {
        case .code(let language): SourceLexer.tokens(of: text, in: language)
        case .settings: [Token](settings: text)
        case nil: nil
        }
    }
}

extension Tree {
    /// Whether any key or value holds one of the ids.
    fileprivate func mentions(_ ids: Set<String>) -> Bool {
        [Token](tree: self).contains { $0.template?.text.map(ids.contains) == true }
    }

    /// A report or a list of accepted findings names products because the server does not know them.
    fileprivate var isReport: Bool { self["findings"] != nil || self["accepted"] != nil }
}
