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
        /// Whether it is source code or the like, which was searched for ids.
        package var wasSearched: Bool = false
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
    func day(_ key: String) -> Day? { self[key]?.text.flatMap(Day.init) }

    /// How often an offer's period recurs. Sources leave out a 1.
    func recurrences(_ key: String) -> Int { max(1, self[key]?.text.flatMap { UInt16($0) }.map(Int.init) ?? 1) }

    /// The id of what a resource of App Store Connect is related to.
    package func related(_ name: String) -> String? { self["relationships"]?[name]?["data"]?["id"]?.text }
}

extension Array {
    /// Nil unless every element gives a value.
    func allMapped<Mapped>(_ transform: (Element) -> Mapped?) -> [Mapped]? {
        let mapped = compactMap(transform)
        return mapped.count == count ? mapped : nil
    }
}
