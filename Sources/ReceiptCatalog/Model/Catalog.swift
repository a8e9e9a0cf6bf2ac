import ReceiptConfig
import ReceiptWire

/// The products of one or more files.
package struct Catalog: Sendable {
    /// One of the two lists that each store keeps apart.
    package struct ProductList: Hashable, Sendable {
        package let store: Store
        package let holdsSubscriptions: Bool

        static func both(of store: Store) -> Set<ProductList> {
            Set([false, true].map { ProductList(store: store, holdsSubscriptions: $0) })
        }
    }

    package struct Source: Sendable {
        package let path: String
        /// What was detected.
        package let format: String
        /// When it was taken from the store, if it says.
        package var taken: Day?
        package var isSnapshot: Bool = false
    }

    package var products: [Product] = []
    package var sources: [Source] = []
    /// The lists that are listed in full. Of any other, a product's absence proves nothing.
    package var complete: Set<ProductList> = []
    /// Bundle ids and package names.
    package var apps: Set<String> = []
    /// Where the app itself is on sale in the App Store.
    package var appTerritories: Set<String>?
    /// A server's columns that mean nothing here.
    package var ignoredKeys: Set<String> = []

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

    mutating func add(_ other: Catalog) {
        products += other.products
        sources += other.sources
        complete.formUnion(other.complete)
        apps.formUnion(other.apps)
        appTerritories = appTerritories ?? other.appTerritories
        ignoredKeys.formUnion(other.ignoredKeys)
    }
}

/// What is wrong with a catalog file. It quotes no more than a product's own fields, since the file may hold keys.
package struct CatalogError: Error, CustomStringConvertible {
    package let description: String

    init(_ path: String, _ cause: String) { description = "\(path): \(cause)" }
    init(_ path: String, _ error: TreeError) { description = "\(path):\(error.line): \(error.cause)" }
}

extension Product {
    /// A product whose id is at `key` of `entry`.
    init(idAt key: String, of entry: Tree, in path: String, store: Store?) throws(TreeError) {
        let id = try entry.required(key)
        self.init(id: try id.string(), origin: Locator(source: path, line: id.line))
        self.store = store
    }
}

extension Tree {
    /// Nil where the key is absent, null or empty.
    func optional<Parsed>(_ key: String, expecting expected: String, _ parse: (String) -> Parsed?) throws(TreeError)
        -> Parsed?
    {
        guard let value = self[key], value.text != "", !value.isNull else { return nil }
        return try value.parsed(expecting: expected, parse) as Parsed
    }

    func period(_ key: String) throws(TreeError) -> Period? {
        try optional(key, expecting: "a period such as P1M", Period.init)
    }
    func flag(_ key: String) -> Bool? { self[key]?.text.flatMap { Bool($0.lowercased()) } }
    func list(_ key: String) -> [Tree] { self[key]?.items ?? [] }
}
