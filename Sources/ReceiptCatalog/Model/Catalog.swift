import ReceiptWire

/// The products of one or more files.
package struct Catalog: Sendable {
    /// One of the two lists that each store keeps apart.
    struct ProductList: Hashable, Sendable {
        let store: Store
        let holdsSubscriptions: Bool

        static func both(of store: Store) -> Set<ProductList> {
            Set([false, true].map { ProductList(store: store, holdsSubscriptions: $0) })
        }
    }

    package struct Source: Sendable {
        package let path: String
        /// What was detected.
        package let format: String
        /// When it was taken from the store, if it says.
        var taken: Day?
        package var isSnapshot: Bool = false
        /// Whether it is source code or the like, which was searched for ids.
        package var wasSearched: Bool = false
    }

    package var products: [Product] = []
    package var sources: [Source] = []
    /// The lists that are listed in full. Of any other, a product's absence proves nothing.
    var complete: Set<ProductList> = []
    /// Bundle ids and package names.
    package var apps: Set<String> = []
    /// Where the app itself is on sale in the App Store.
    package var appTerritories: Set<String>?
    /// A server's columns that mean nothing here.
    var ignoredKeys: Set<String> = []
    /// What was left out of a server's list, and why.
    package internal(set) var leftOut: [String] = []
    /// A server's source code. Which of its strings are products only shows beside the store's ids.
    var code: SourceCode = SourceCode()
    /// The ids that this code may or may not know, each with the place that suggests it.
    var possiblyKnown: [String: Locator] = [:]
    /// Where it has strings that may or may not be product ids.
    var doubtfulStrings: [Locator] = []

    /// With Unity's ids for each store.
    var ids: Set<String> { Set(products.flatMap(\.perStore).map(\.id)) }

    package init() {}

    /// An empty catalog that will hold all that a store sells.
    package init(allOf store: Store) { complete = ProductList.both(of: store) }

    /// Bytes that are no text are harmless in a description. In an id they would make it another product.
    package func withReadableIDs() throws(CatalogError) -> Catalog {
        guard let misread = products.first(where: { $0.name.unicodeScalars.contains("\u{FFFD}") }) else { return self }
        throw CatalogError(
            misread.origin.description,
            "the product id '\(misread.name)' is in an encoding that the file does not state; save the file as UTF-8")
    }

    package mutating func add(_ other: Catalog) {
        products += other.products
        sources += other.sources
        complete.formUnion(other.complete)
        apps.formUnion(other.apps)
        appTerritories = appTerritories ?? other.appTerritories
        ignoredKeys.formUnion(other.ignoredKeys)
        leftOut += other.leftOut
        code.files += other.code.files
    }
}
