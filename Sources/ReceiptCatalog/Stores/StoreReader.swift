import ReceiptConfig

/// Reads store-side files, each recognized by its content. The pages of one list may come in several.
package struct StoreReader {
    private var whole: Catalog = Catalog()
    private var connect: ConnectReader = ConnectReader()
    private var play: PlayReader = PlayReader()

    package init() {}

    package var catalog: Catalog {
        var catalog = whole
        catalog.add(connect.catalog)
        catalog.add(play.catalog)
        return catalog
    }

    /// Returns false if the file is in no store's format.
    package mutating func read(_ file: CatalogFile) throws(CatalogError) -> Bool {
        do throws(TreeError) {
            guard let tree = try file.markedUpTree() else { return add(try PlayCSV.catalog(in: file)) }
            let path = file.path
            if add(try Snapshot.catalog(in: tree, at: path)) { return true }
            if add(try StoreKitFile.catalog(in: tree, at: path)) { return true }
            if add(try TransporterXML.catalog(in: tree, at: path)) { return true }
            if add(try UnityCatalog.catalog(in: tree, at: path)) { return true }
            let format =
                try connect.read(tree, at: path)
                ? "App Store Connect response" : try play.read(tree, at: path) ? "Google Play JSON" : nil
            if let format { whole.sources.append(Catalog.Source(path: path, format: format)) }
            return format != nil
        } catch {
            throw CatalogError(file.path, error)
        }
    }

    private mutating func add(_ catalog: Catalog?) -> Bool {
        if let catalog { whole.add(catalog) }
        return catalog != nil
    }
}
