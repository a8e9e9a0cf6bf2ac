import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// Compares the store with the server, with what customers bought, and with itself a day earlier.
package struct CatalogCheck {
    let store: Catalog
    let server: Catalog
    private let purchases: Purchases?
    let today: Day

    /// The stores that the files of each side speak for.
    let stores: Set<Store>
    let serverStores: Set<Store>

    /// By product id: the store's products, those of its previous snapshot, the server's, and the customers'.
    let sold: [String: [Product]]
    let soldBefore: [String: [Product]]
    let known: [String: [Product]]
    let bought: [String: [(product: Product, demand: Purchases.Demand)]]

    private var findings: [Finding.Subject: Finding] = [:]
    /// The product that each finding is about.
    private var productsOfFindings: [Finding.Subject: Product] = [:]
    /// The products on which each check could not be made, by what it is and why not.
    private var skipped: [String: Set<String>] = [:]
    /// For Unity's ids that stores know under others: "pack_google in Google Play".
    private let overriddenInUnity: [String: String]

    package init(
        store: Catalog, server: Catalog, purchases: Purchases?, previous: Catalog, mostDaysOld: Int, today: Day
    ) {
        self.store = store
        self.purchases = purchases
        self.today = today
        stores = Set(store.complete.map(\.store) + store.products.compactMap(\.store))
        sold = Dictionary(grouping: store.products.flatMap(\.perStore), by: \.id)
        soldBefore = Dictionary(grouping: previous.products.flatMap(\.perStore), by: \.id)
        bought = Dictionary(
            grouping: (purchases?.demand ?? [:]).sorted { $0.key.name < $1.key.name }.map {
                (product: $0.product, demand: $1)
            }, by: \.product.id)
        overriddenInUnity = store.products.reduce(into: [:]) { overrides, product in
            let own = product.storeIDs.filter { $1 != product.id }.sorted { $0.key < $1.key }
            overrides[product.id] = own.map { "\($1) in \($0.title)" }.nonEmpty?.listed("and")
        }
        self.server = server.searchingCode(beside: store, bought: bought.compactMapValues(\.first?.product.store))
        serverStores = Set(server.products.compactMap(\.store))
        known = Dictionary(grouping: self.server.products.flatMap(\.perStore), by: \.id)

        checkPresence()
        checkTerms()
        checkGroups()
        checkPayments()
        checkStoreAlone(mostDaysOld: mostDaysOld)
        checkChanges(since: previous)
    }

    func matches(of product: Product, in index: [String: [Product]]) -> [Product] {
        index[product.id]?.filter(product.matches) ?? []
    }
    func demand(for product: Product) -> [Purchases.Demand] {
        bought[product.id]?.filter { product.matches($0.product) }.map(\.demand) ?? []
    }

    /// `check` says what could not be checked, and why.
    mutating func skip(_ check: String, for product: Product) { skipped[check, default: []].insert(product.name) }

    /// `aspect` is part of the finding's id, so that accepting one difference does not accept the next.
    mutating func add(
        _ kind: Finding.Kind, _ severity: Severity? = nil, on product: Product, aspect: String? = nil,
        suggestion: String? = nil, _ message: String
    ) {
        add(finding(kind, severity, on: product, aspect: aspect, suggestion: suggestion, message), about: product)
    }

    /// Only the first finding with one id is kept.
    mutating func add(_ finding: Finding, about product: Product?) {
        guard findings[finding.subject] == nil else { return }
        findings[finding.subject] = finding
        productsOfFindings[finding.subject] = product
    }

    /// It counts the records that hold the product.
    func finding(
        _ kind: Finding.Kind, _ severity: Severity?, on product: Product, aspect: String?, suggestion: String? = nil,
        _ message: String
    ) -> Finding {
        let subject = Finding.Subject(kind, family: product.store?.rawValue, path: aspect, value: product.name)
        let sentences = [message, unityRemark(on: product), suggestion.map { "Is \($0) the same product?" }]
        let demand = demand(for: product)
        let days = demand.reduce(into: [Day: Int]()) { $0.merge($1.days, uniquingKeysWith: +) }
        let count = demand.reduce(0) { $0 + $1.records }
        var finding = Finding(
            subject, severity: severity, count: count, outOf: count == 0 ? 0 : purchases?.records ?? 0,
            message: sentences.compactMap(\.self).joined(separator: " "), firstSeen: days.keys.min(),
            lastSeen: days.keys.max(),
            examples: product.origin.line > 0 ? [product.origin] : Array(demand.flatMap(\.examples).prefix(3)))
        finding.product = product.id
        finding.suggestion = suggestion
        finding.evidence.affected = days
        return finding
    }

    /// Unity's editor shows a product under one id, which is not always the id that a store or a finding has.
    private func unityRemark(on product: Product) -> String? {
        if let shown = product.unityID, let store = product.store {
            return "Unity's catalog has it as the id of \(shown) in \(store.title)."
        }
        guard let overrides = overriddenInUnity[product.id], sold[product.id]?.contains(where: product.matches) != true
        else { return nil }
        return "Unity's catalog has \(product.id), but sells it as \(overrides)."
    }

    /// A test for the records that a finding counts: those that hold its product. Nil if it is about none.
    package func selector(for finding: Finding) -> (@Sendable (ProfiledRecord) -> Bool)? {
        guard let product = productsOfFindings[finding.subject], let purchases else { return nil }
        return { record in purchases.products(in: record).contains { $0.id == product.id && product.matches($0) } }
    }

    package var judgement: Judgement {
        var judgement = Judgement(findings: Array(findings.values), unjudged: server.doubts)
        judgement.notChecked = skipped.sorted { $0.key < $1.key }.map { check, names in
            "\(check) (\(names.count == 1 ? names.joined() : names.count.counting("product")))"
        }
        if let purchases {
            judgement.add(purchases.gaps(forCatalogOf: store.apps))
        } else {
            judgement.notChecked.append("purchases: no --seen was given")
        }
        judgement.notChecked += server.leftOut
        if let keys = server.ignoredKeys.sorted().nonEmpty {
            judgement.notChecked.append("the server's other fields: \(keys.prefix(12).joined(separator: ", "))")
        }
        let sides = [("store", store)] + (server.possiblyKnown.isEmpty ? [("server", server)] : [])
        for (side, catalog) in sides where catalog.products.isEmpty {
            let cause =
                catalog.sources.contains(where: \.wasSearched)
                ? "no product id was found in it; give --server the code or list that has this app's ids"
                : "the \(side)'s catalog holds no products"
            judgement.problems.append((catalog.sources.first.map { $0.path + ": " } ?? "") + cause)
        }
        return judgement
    }

    /// Each file, with its side and format.
    package var sources: [(path: String, layout: String)] {
        store.sources.map { ($0.path, "store, \($0.format)") }
            + server.sources.map { ($0.path, "server, \($0.format)") }
    }

    /// What each side says of each product.
    package var productRows: [ProductRow] {
        func summary(_ products: [Product]?, addsPaidPrice: Bool = false) -> String? {
            let summaries = products?.map { product in
                let paid = addsPaidPrice && product.price == nil ? paidPrice(of: product) : nil
                let facts = product.summary + (paid.map { ", paid \($0) in \($0.territory ?? "")" } ?? "")
                return [stores.count > 1 ? product.store?.rawValue : nil, product.basePlan, facts].compactMap(\.self)
                    .joined(separator: ": ")
            }
            return summaries?.joined(separator: "; ")
        }
        return Set(sold.keys).union(known.keys).union(bought.keys).sorted().map { id in
            ProductRow(
                id: id, store: summary(sold[id], addsPaidPrice: true),
                server: summary(known[id]) ?? server.possiblyKnown[id].map { "perhaps, at \($0)" },
                purchases: purchases == nil ? nil : bought[id]?.reduce(0) { $0 + $1.demand.records } ?? 0)
        }
    }
}

extension [String: [Product]] {
    /// Every product, in an order that never varies.
    var ordered: [Product] { sorted { $0.key < $1.key }.flatMap(\.value) }
}
