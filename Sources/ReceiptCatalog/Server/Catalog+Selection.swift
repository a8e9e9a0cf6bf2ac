import ReceiptWire

extension Catalog {
    /// A server's catalog without the rows of other apps and of test environments.
    ///
    /// Where no row names one of `apps`, the server has names of its own for them. Those are then kept that have any
    /// product of the store, and are no staging apps.
    package func selecting(apps: Set<String>, soldIn store: Catalog) -> Catalog {
        let storeIDs = store.ids
        let live = products.filter { !$0.isForTesting }
        let selling = Set(live.filter { storeIDs.contains($0.id) }.compactMap(\.app))
        let ours =
            apps.union(store.apps).intersection(live.compactMap(\.app)).nonEmpty
            ?? selling.filter { !Vocabulary.testEnvironments.contains($0.words.last ?? "") }.nonEmpty
            ?? selling.nonEmpty
        var selected = self
        selected.products = live.filter { product in product.app.flatMap { ours?.contains($0) } ?? true }
        let counts = [
            (products.count - live.count, "a test environment"), (live.count - selected.products.count, "other apps"),
        ]
        selected.leftOut += counts.filter { $0.0 > 0 }.map { "the server's \($0.counting("product")) of \($1)" }
        return selected
    }

    /// A server's catalog with the products that its source code names, and what the code leaves open.
    ///
    /// A product that a list has is not added again, since the list says more about it.
    package func searchingCode(beside store: Catalog, bought: [String: Store] = [:]) -> Catalog {
        guard !code.files.isEmpty else { return self }
        let search = ProductSearch(in: code, store: store, bought: bought)
        let listed = Set(products.map(\.id))
        var found = self
        found.code = SourceCode()
        found.products += search.products.filter { !listed.contains($0.id) }
        found.possiblyKnown = search.possiblyKnown.filter { !listed.contains($0.key) }
        found.doubtfulStrings = search.doubtfulPlaces
        return found
    }

    /// What a server's source code leaves open. Each follows the words "Could not judge".
    package var doubts: [String] {
        let byPlace = Dictionary(grouping: possiblyKnown, by: \.value).sorted { $0.key < $1.key }
        let built = byPlace.map { place, ids in
            "whether the server knows \(Set(ids.map(\.key)).firstFive): the code at \(place) may or may not mean it"
        }
        let places = Set(doubtfulStrings.map(\.description)).nonEmpty
        return built + [places.map { "whether the strings at \($0.firstFive) are product ids" }].compactMap(\.self)
    }
}
