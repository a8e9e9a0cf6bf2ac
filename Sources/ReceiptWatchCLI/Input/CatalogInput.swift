import Foundation
import ReceiptAnalysis
import ReceiptCatalog
import ReceiptConfig

extension Option {
    static let store: Option = Option(
        "store", .path("FILE"), repeatable: true,
        help: "What the store sells: a snapshot, another export, or a folder of them")
    static let server: Option = Option(
        "server", .path("FILE"), repeatable: true, help: "What the server knows; - is standard input")
    static let previous: Option = Option(
        "previous", .path("FILE"), repeatable: true, help: "An earlier --store (default the one that catalog pull kept)"
    )
    static let window: Option = Option("window", .text("DAYS"), help: "For how long a purchase counts (default 35)")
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
        let server = try CatalogInput.server(at: servers, settings: self)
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
            throw Failure("\(file.path): this is in none of the stores' formats that docs/catalog.md lists")
        }
        return try reader.catalog.withReadableIDs()
    }

    /// The products of files from either side.
    static func products(at paths: [String], settings: Settings) throws -> [Product] {
        var reader = StoreReader()
        let others = try files(at: paths).filter { try !reader.read($0) }
        return try reader.catalog.withReadableIDs().products + (try server(in: others, settings: settings)).products
    }

    fileprivate static func server(at paths: [String], settings: Settings) throws -> Catalog {
        try server(in: files(at: paths), settings: settings)
    }

    private static func server(in files: [CatalogFile], settings: Settings) throws -> Catalog {
        let mappings = try settings.configuration?.read("server-mapping") { list throws(TreeError) in
            try list.items.map(ServerMapping.init)
        }
        var reader = ServerReader(mappings: mappings ?? [])
        for file in files { try reader.read(file) }
        return try reader.catalog.withReadableIDs()
    }
}
