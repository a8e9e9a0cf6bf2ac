import Foundation
import ReceiptCatalog
import ReceiptConfig
import ReceiptFindings
import ReceiptScan
import ReceiptSchemas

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

/// The catalogs of one run.
struct CatalogInput {
    static let options: [Option] = [.store, .server, .previous, .window]
    /// `catalog pull` keeps the snapshot that it replaces under this ending.
    static let previousEnding: String = ".previous"

    private let store: Catalog
    private let server: Catalog
    private let previous: Catalog
    private let window: Int
    private let settings: Settings

    /// Nil if neither side is given.
    init?(_ settings: Settings) throws {
        let stores = settings.all(.store)
        let servers = settings.all(.server)
        guard !stores.isEmpty || !servers.isEmpty else { return nil }
        guard !stores.isEmpty, !servers.isEmpty else {
            throw Failure("the catalog check needs both --store and --server")
        }
        self.settings = settings
        window = try settings.count(.window, in: 1...36_500) ?? 35
        store = try Self.store(at: stores)
        server = try Self.server(at: servers, settings: settings)
        let kept = store.sources.filter(\.isSnapshot).map { $0.path + Self.previousEnding }.filter(
            FileManager.default.fileExists)
        previous = try Self.store(at: settings.all(.previous).nonEmpty ?? kept)
    }

    private static func files(at paths: [String]) throws -> [CatalogFile] {
        try InputFile.list(paths).filter { $0.isNamed || !$0.path.hasSuffix(previousEnding) }.map {
            try CatalogFile(path: $0.path, content: InputFile.read($0.path))
        }
    }

    private static func store(at paths: [String]) throws -> Catalog {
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

    private static func server(at paths: [String], settings: Settings) throws -> Catalog {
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

    func check(against profile: Profile?, schemas: SchemaSet, into report: inout Report) throws {
        // Snapshots name their apps, which stand in for --app unless some other file might be of another.
        let apps = store.sources.allSatisfy(\.isSnapshot) && settings.all(.app).isEmpty ? store.apps : []
        let purchases = profile.map {
            Purchases(in: $0, apps: apps, window: window, schemas: schemas, today: report.today)
        }
        CatalogCheck(
            store: store, server: server, purchases: purchases, previous: previous,
            mostDaysOld: try settings.mostDaysOld(), today: report.today
        )
        .write(to: &report)
    }
}
