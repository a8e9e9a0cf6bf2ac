import ReceiptWire

/// Finds the products among the strings of source code.
struct ProductSearch {
    /// Each at its first mention.
    private(set) var products: [Product] = []
    /// The ids that the code may or may not know, each with the place that suggests it.
    private(set) var possiblyKnown: [String: Locator] = [:]
    /// Where strings stand that may or may not be products. They may be secrets too, so their text is not kept.
    private(set) var doubtfulPlaces: [Locator] = []

    private let code: SourceCode
    private let built: BuiltIDs
    private let resemblance: Resemblance
    private var placesByID: [String: Int] = [:]

    /// With no ids of a store or of purchases, it starts from the strings that are products by their looks.
    init(in unfilled: SourceCode, store: Catalog, bought: [String: Store]) {
        let sold = store.ids
        let known = sold.union(bought.keys).nonEmpty ?? Self.likelyIDs(in: unfilled)
        code = unfilled.fillingInPrefixes(of: known)
        built = BuiltIDs(in: code)
        resemblance = Resemblance(to: known, besides: store.namesOtherThanIDs)

        addKnownIDs(storesOfUnsold: bought.filter { !sold.contains($0.key) })
        let missing = known.filter { placesByID[$0] == nil }
        let possiblyBuilt = built.possibleOrigins(of: missing.sorted(), besides: products.map(\.id))
        possiblyKnown = possiblyKnown.filter { missing.contains($0.key) }.merging(possiblyBuilt) { first, _ in first }
        let nearMisses = NearMisses(among: missing.filter { possiblyBuilt[$0] == nil }, askers: 1)
        for file in code.files { addOtherIDs(in: file, nearMisses: nearMisses) }
        markRetired(besides: sold)
    }

    private mutating func add(_ id: String, at origin: Locator, of store: Store?) {
        if let place = placesByID[id] {
            if products[place].store == nil { products[place].store = store }
            return
        }
        var product = Product(id: id, origin: origin)
        product.store = store
        placesByID[id] = products.count
        products.append(product)
    }

    private mutating func addKnownIDs(storesOfUnsold stores: [String: Store]) {
        for file in code.files {
            func note(_ id: String, line: Int, isSure: Bool) {
                let origin = Locator(source: file.path, line: line)
                if isSure { add(id, at: origin, of: stores[id]) }
                if possiblyKnown[id] == nil { possiblyKnown[id] = origin }
            }
            for literal in file.literals {
                guard let id = literal.id, resemblance.ids.contains(id), placesByID[id] == nil else { continue }
                let isPart = literal.isPartialTest && !id.hasSeparator
                note(id, line: literal.line, isSure: !isPart && !literal.mayMeanSomethingElse)
            }
            for (id, line) in file.mentions.sorted(by: { ($0.value, $0.key) < ($1.value, $1.key) }) {
                note(id, line: line, isSure: file.needsNoQuotes)
            }
        }
        for id in resemblance.ids.sorted() where placesByID[id] == nil {
            if let origin = built.origin(of: id) { add(id, at: origin, of: stores[id]) }
        }
    }

    private mutating func addOtherIDs(in file: SourceCode.File, nearMisses: NearMisses) {
        var slots: [Literal.Slot: Neighbours] = [:]
        var brackets: [Int: Neighbours] = [:]
        for literal in file.literals {
            let isKnown = literal.id.map(resemblance.ids.contains) == true
            slots[literal.slot, default: Neighbours()].add(literal, isKnown: isKnown)
            if !literal.isKey { brackets[literal.bracket, default: Neighbours()].add(literal, isKnown: isKnown) }
        }
        for literal in file.literals {
            guard let id = literal.id, !resemblance.ids.contains(id) else { continue }
            let row = file.rows[literal.bracket] ?? []
            let candidate = Candidate(
                id: id, literal: literal, slot: slots[literal.slot] ?? Neighbours(),
                bracket: brackets[literal.bracket] ?? Neighbours(), row: row, resemblance: resemblance)
            let verdict = candidate.verdict { nearMisses.suggestion(for: $0) != nil }
            guard verdict != .other, !built.isFallback(id, for: resemblance.ids) else { continue }
            let origin = Locator(source: file.path, line: literal.line)
            let seller = literal.seller(in: row, usualWords: resemblance.words)
            guard seller != .otherProvider else { continue }
            if verdict == .product {
                add(id, at: origin, of: seller?.store)
            } else {
                doubtfulPlaces.append(origin)
            }
        }
    }

    /// Names are too weak a sign to say that the server has retired what the store sells.
    private mutating func markRetired(besides sold: Set<String>) {
        for file in code.files {
            for literal in file.literals {
                guard let id = literal.id, let place = placesByID[id], !sold.contains(id) else { continue }
                if literal.isRetired(in: file.rows[literal.bracket] ?? []) { products[place].isRetired = true }
            }
        }
    }

    private static func likelyIDs(in code: SourceCode) -> Set<String> {
        let nothingKnown = Resemblance(to: [], besides: [])
        let likely = code.files.flatMap { file in
            file.literals.compactMap { literal -> String? in
                guard let id = literal.id, literal.form != .bare, id.hasSeparator, id.namesGoods, id != id.uppercased(),
                    id.isReverseDomain || nothingKnown.hasOnlyWordsOfProducts(id) || literal.isNamedProduct
                else { return nil }
                let candidate = Candidate(
                    id: id, literal: literal, row: file.rows[literal.bracket] ?? [],
                    resemblance: Resemblance(to: [id], besides: []))
                return candidate.isSomethingElse ? nil : id
            }
        }
        return Set(likely)
    }
}

extension Catalog {
    /// Code has these as strings too, and they often look like ids.
    fileprivate var namesOtherThanIDs: Set<String> {
        apps.union(products.flatMap { [$0.groupName] + $0.offers.values.joined().map(\.id) }.compactMap(\.self))
    }
}
