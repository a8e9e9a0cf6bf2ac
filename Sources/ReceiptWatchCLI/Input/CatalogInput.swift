import Foundation
import ReceiptAnalysis
import ReceiptCatalog
import ReceiptConfig

extension Option {
    static let store: Option = Option(
        "store", .path("FILE"), repeatable: true,
        help: "What the store sells: a snapshot, another export, or a folder of them")
    static let server: Option = Option(
        "server", .path("PATH"), repeatable: true,
        help: "What the server knows: a list, source code or a project's folder; - is standard input")
    static let previous: Option = Option(
        "previous", .path("FILE"), repeatable: true, help: "An earlier --store (default the one that catalog pull kept)"
    )
    static let window: Option = Option(
        "window", .text("DAYS"), help: "For how many days a purchase counts as recent (default 35)")
}

extension Settings {
    /// Nil if neither side is given. The snapshots that `run` pulls are the store's side, unless that is given.
    func catalogs() throws -> Catalogs? {
        let servers = all(.server)
        let stores = all(.store).nonEmpty ?? (servers.isEmpty ? [] : snapshotPaths)
        guard !stores.isEmpty || !servers.isEmpty else { return nil }
        guard !stores.isEmpty, !servers.isEmpty else {
            throw Failure("the catalog check needs both --store and --server")
        }
        let window = try count(.window, in: 1...36_500) ?? 35
        let store = try CatalogInput.store(at: stores)
        let server = try CatalogInput.server(at: servers, beside: store, settings: self)
        let kept = store.sources.filter(\.isSnapshot).map { $0.path + CatalogInput.previousEnding }
        let previous = try CatalogInput.store(
            at: all(.previous).nonEmpty ?? kept.filter(FileManager.default.fileExists))
        return Catalogs(store: store, server: server, previous: previous, window: window)
    }
}

/// Reads catalogs from the files that flags name.
enum CatalogInput {
    static let options: [Option] = [.store, .server, .previous, .window]
    /// `catalog pull` keeps the snapshot that it replaces under this ending.
    static let previousEnding: String = ".previous"

    private static func files(at paths: [String]) throws -> [CatalogFile] {
        try InputFile.list(paths).filter { $0.isNamed || !$0.path.hasSuffix(previousEnding) }.map {
            try CatalogFile(path: $0.path, content: InputFile.read($0.path))
        }
    }

    fileprivate static func store(at paths: [String]) throws -> Catalog {
        var reader = StoreReader()
        for file in try files(at: paths) where try !reader.read(file) {
            throw Failure(
                "\(file.path): this is in none of the stores' formats that docs/catalog.md lists; a server's own list goes to --server"
            )
        }
        return try reader.catalog.withReadableIDs()
    }

    /// The files of either side. Source code is searched for the ids of the store's files among them, and of `--store`.
    static func eitherSide(at paths: [String], settings: Settings) throws -> Catalog {
        let (projects, others) = separatingProjects(in: paths)
        var reader = StoreReader()
        let lists = try files(at: others).filter { try !reader.read($0) }
        var shown = try reader.catalog.withReadableIDs()
        // The configuration may name a snapshot that has not been pulled yet.
        var store = try store(at: settings.ignoringConfiguration(of: [.store]).all(.store))
        store.add(shown)
        shown.add(try server(in: lists, and: projects, beside: store, settings: settings))
        return shown.searchingCode(beside: store)
    }

    fileprivate static func server(at paths: [String], beside store: Catalog, settings: Settings) throws -> Catalog {
        let (projects, others) = separatingProjects(in: paths)
        return try server(in: files(at: others), and: projects, beside: store, settings: settings)
            .selecting(apps: Set(settings.all(.app)), soldIn: store)
    }

    private static func separatingProjects(in paths: [String]) -> (projects: [ProjectFolder], others: [String]) {
        let projects = paths.compactMap(ProjectFolder.init(at:))
        return (projects, paths.filter { !projects.map(\.path).contains($0) })
    }

    private static func server(
        in files: [CatalogFile], and projects: [ProjectFolder], beside store: Catalog, settings: Settings
    ) throws -> Catalog {
        let mappings = try settings.configuration?.read("server-mapping") { list throws(TreeError) in
            try list.items.map(ServerMapping.init)
        }
        var reader = ServerReader(mappings: mappings ?? [], store: store)
        for file in files { try reader.read(file) }
        for project in projects { reader.read(project) }
        return try reader.catalog.withReadableIDs()
    }
}
