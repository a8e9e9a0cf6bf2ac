import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// Compares the store with the server, with what customers bought, and with itself a day earlier.
package struct CatalogCheck {
    let store: Catalog
    let server: Catalog
    let purchases: Purchases?
    let today: Day

    /// The stores that the files of each side speak for.
    let stores: Set<Store>
    let serverStores: Set<Store>

    /// Each by product id.
    let sold: [String: [Product]]
    let known: [String: [Product]]
    let bought: [String: [(product: Product, demand: Purchases.Demand)]]

    private(set) var findings: [Finding.Subject: Finding] = [:]
    /// The product that each finding is about.
    private var subjects: [Finding.Subject: Product] = [:]
    /// The products on which each check could not be made, by what it is and why not.
    var skipped: [String: Set<String>] = [:]

    package init(
        store: Catalog, server: Catalog, purchases: Purchases?, previous: Catalog, mostDaysOld: Int, today: Day
    ) {
        self.store = store
        self.server = server
        self.purchases = purchases
        self.today = today
        stores = Set(store.complete.map(\.store) + store.products.compactMap(\.store))
        serverStores = Set(server.products.compactMap(\.store))
        sold = Dictionary(grouping: store.products.flatMap(\.perStore), by: \.id)
        known = Dictionary(grouping: server.products.flatMap(\.perStore), by: \.id)
        bought = Dictionary(
            grouping: (purchases?.demand ?? [:]).sorted { $0.key.name < $1.key.name }.map {
                (product: $0.product, demand: $1)
            }, by: \.product.id)

        checkPresence()
        checkTerms()
        checkGroups()
        checkStoreAlone(mostDaysOld: mostDaysOld)
        checkChanges(since: previous)
    }

    func matches(of product: Product, in index: [String: [Product]]) -> [Product] {
        index[product.id]?.filter(product.matches) ?? []
    }
    func demand(for product: Product) -> [Purchases.Demand] {
        bought[product.id]?.filter { product.matches($0.product) }.map(\.demand) ?? []
    }

    /// Only the first finding of one kind on one product is kept. `aspect` is part of its id, so that accepting one
    /// difference does not accept the next.
    mutating func add(
        _ kind: Finding.Kind, _ severity: Severity? = nil, on product: Product, aspect: String? = nil,
        suggestion: String? = nil, _ message: String
    ) {
        let subject = Finding.Subject(kind, family: product.store?.rawValue, path: aspect, value: product.name)
        guard findings[subject] == nil else { return }
        let demand = demand(for: product)
        let days = demand.reduce(into: [Day: Int]()) { $0.merge($1.days, uniquingKeysWith: +) }
        let count = demand.reduce(0) { $0 + $1.records }
        var finding = Finding(
            subject, severity: severity, count: count, outOf: count == 0 ? 0 : purchases?.records ?? 0,
            message: message + (suggestion.map { " Is \($0) the same product?" } ?? ""), firstSeen: days.keys.min(),
            lastSeen: days.keys.max(),
            examples: product.origin.line > 0 ? [product.origin] : Array(demand.flatMap(\.examples).prefix(3)))
        finding.product = product.id
        finding.suggestion = suggestion
        finding.evidence.affected = days
        findings[subject] = finding
        subjects[subject] = product
    }

    /// A test for the records that a finding counts: those that hold its product. Nil if it is about none.
    package func selector(for finding: Finding) -> (@Sendable (ProfiledRecord) -> Bool)? {
        guard let product = subjects[finding.subject], let purchases else { return nil }
        return { record in purchases.products(in: record).contains { $0.id == product.id && product.matches($0) } }
    }

    mutating func add(_ finding: Finding) { findings[finding.subject] = finding }

    package var judgement: Judgement {
        var judgement = Judgement(findings: Array(findings.values))
        judgement.notChecked = skipped.sorted { $0.key < $1.key }.map { check, names in
            "\(check) (\(names.count == 1 ? names.joined() : names.count.counting("product")))"
        }
        if let purchases {
            judgement.add(purchases.gaps(forCatalogOf: store.apps))
        } else {
            judgement.notChecked.append("purchases: no --seen was given")
        }
        if let keys = server.ignoredKeys.sorted().nonEmpty {
            judgement.notChecked.append("the server's other fields: \(keys.prefix(12).joined(separator: ", "))")
        }
        for (side, catalog) in [("store", store), ("server", server)] where catalog.products.isEmpty {
            judgement.problems.append(
                "\(catalog.sources.first.map { $0.path + ": " } ?? "")the \(side)'s catalog holds no products")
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
        func summary(_ products: [Product]?) -> String? {
            let summaries = products?.map { product in
                [stores.count > 1 ? product.store?.rawValue : nil, product.basePlan, product.summary].compactMap(\.self)
                    .joined(separator: ": ")
            }
            return summaries?.joined(separator: "; ")
        }
        return Set(sold.keys).union(known.keys).union(bought.keys).sorted().map { id in
            ProductRow(
                id: id, store: summary(sold[id]), server: summary(known[id]),
                purchases: purchases == nil ? nil : bought[id]?.reduce(0) { $0 + $1.demand.records } ?? 0)
        }
    }
}

extension [String: [Product]] {
    /// Every product, in an order that never varies.
    var ordered: [Product] { sorted { $0.key < $1.key }.flatMap(\.value) }
}
