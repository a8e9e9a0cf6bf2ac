import ReceiptWire

/// Finds the products among the strings of source code.
struct ProductSearch {
    /// Each at its first mention.
    private(set) var products: [Product] = []
    /// Where the code may put together a known id that it does not spell out, by that id.
    private(set) var possiblyBuilt: [String: Locator] = [:]
    /// Where strings stand that may or may not be products. They may be secrets too, so their text is not kept.
    private(set) var doubtfulPlaces: [Locator] = []
    private var placesByID: [String: Int] = [:]

    /// A bracket with more strings than this is no single row.
    private static let mostStringsOfRow: Int = 24

    /// With no store's ids at all, it starts from the strings that are products by their looks.
    init(in unfilled: SourceCode, store: Catalog, bought: [String: Store]) {
        guard !unfilled.files.isEmpty else { return }
        let sold = Set(store.products.flatMap(\.perStore).map(\.id))
        let known = sold.union(bought.keys).nonEmpty ?? Self.likelyIDs(in: unfilled)
        let code = unfilled.fillingInPrefixes(of: known)
        for file in code.files {
            for literal in file.literals {
                guard let id = literal.id, known.contains(id), !literal.isPartialTest || id.hasSeparator else {
                    continue
                }
                add(id, at: Locator(source: file.path, line: literal.line), of: sold.contains(id) ? nil : bought[id])
            }
        }
        let built = BuiltIDs(in: code)
        for id in known.sorted() where placesByID[id] == nil {
            if let origin = built.origin(of: id) { add(id, at: origin, of: sold.contains(id) ? nil : bought[id]) }
        }
        let unmentioned = known.filter { placesByID[$0] == nil }
        possiblyBuilt = built.possibleOrigins(of: unmentioned.sorted(), besides: products.map(\.id))

        let resemblance = Resemblance(to: known, besides: store.namesOtherThanIDs)
        let nearMisses = NearMisses(among: unmentioned.filter { possiblyBuilt[$0] == nil }, askers: 1)
        for file in code.files { addOthers(in: file, like: resemblance, nearMisses: nearMisses, built: built) }
        for literal in code.files.lazy.flatMap(\.literals) {
            guard let id = literal.id, let place = placesByID[id], !sold.contains(id), literal.isRetired else {
                continue
            }
            products[place].isRetired = true
        }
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

    private mutating func addOthers(
        in file: SourceCode.File, like resemblance: Resemblance, nearMisses: NearMisses, built: BuiltIDs
    ) {
        var slots: [Literal.Slot: Candidate.Company] = [:]
        var brackets: [Int: Candidate.Company] = [:]
        for literal in file.literals {
            let known = literal.id.map(resemblance.ids.contains) == true ? [literal] : []
            slots[literal.slot, default: Candidate.Company()].add(known)
            if literal.form != .key, literal.form != .bare {
                brackets[literal.bracket, default: Candidate.Company()].add(known)
            }
        }
        let rows = Dictionary(grouping: file.literals, by: \.bracket)
        for literal in file.literals {
            guard let id = literal.id, !resemblance.ids.contains(id) else { continue }
            let candidate = Candidate(
                id: id, literal: literal, slot: slots[literal.slot] ?? Candidate.Company(),
                bracket: brackets[literal.bracket] ?? Candidate.Company(), resemblance: resemblance)
            let verdict = candidate.verdict { nearMisses.suggestion(for: $0) != nil }
            guard verdict != .other, !built.isFallback(id, for: resemblance.ids) else { continue }
            let row = rows[literal.bracket].flatMap { $0.count <= Self.mostStringsOfRow ? $0 : nil } ?? []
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

    private static func likelyIDs(in code: SourceCode) -> Set<String> {
        let nothingKnown = Resemblance(to: [], besides: [])
        let likely = code.files.lazy.flatMap(\.literals).compactMap { literal -> String? in
            guard let id = literal.id, literal.form != .bare, id.hasSeparator, id.namesGoods,
                id.isReverseDomain || nothingKnown.speaksOnlyOfGoods(id)
                    || literal.scope.nearestNames.contains(where: Vocabulary.namesProducts),
                id != id.uppercased()
            else { return nil }
            let candidate = Candidate(
                id: id, literal: literal, slot: Candidate.Company(), bracket: Candidate.Company(),
                resemblance: Resemblance(to: [id], besides: []))
            return candidate.isSomethingElse ? nil : id
        }
        return Set(likely)
    }
}

extension Candidate.Company {
    fileprivate mutating func add(_ known: [Literal]) {
        self.known += known
        count += 1
    }
}

extension Literal {
    /// A migration that picks a product's row by its id removes, renames or retires it, as a rule.
    fileprivate var isRetired: Bool {
        let names = scope.chain.prefix(3).flatMap(\.names)
        return names.contains("WHERE") || names.first == "where"
            || (names + [id ?? ""]).flatMap(\.words).contains(where: Vocabulary.retirement.contains)
    }

    /// By the nearest that names one: its text, its statement, the other values of its row, or what is around that.
    fileprivate func seller(in row: [Literal], usualWords: Set<String>) -> Seller? {
        let values = row.filter { $0.slot != slot && $0.form != .key && $0.form != .bare }.compactMap(\.id)
        return Seller(namedIn: id?.words.filter { !usualWords.contains($0) } ?? []) ?? scope.seller
            ?? Seller(namedIn: bracket == 0 ? [] : values.map(\.folded)) ?? scope.chain.lazy.compactMap(\.seller).first
    }
}

extension Scope {
    fileprivate var seller: Seller? {
        let seller = Seller(namedIn: (names + condition).flatMap(\.words))
        return isElse ? seller?.alternative : seller
    }
}

extension Catalog {
    /// Code has these as strings too, and they often look like ids.
    fileprivate var namesOtherThanIDs: Set<String> {
        apps.union(products.flatMap { [$0.groupName] + $0.offers.values.joined().map(\.id) }.compactMap(\.self))
    }
}
