import ReceiptWire

/// Whether each product is wherever it should be.
extension CatalogCheck {
    mutating func checkPresence() {
        let unsold = known.ordered.filter { !$0.isRetired && matches(of: $0, in: sold).isEmpty }
        let unknown = sold.ordered.filter(isUnknownToServer)
        let serverIDs = NearMisses(among: Set(unsold.map(\.id)), askers: unknown.count + bought.count)
        let storeIDs = NearMisses(among: Set(unknown.map(\.id)), askers: unsold.count)

        for (product, demand) in bought.values.joined() where isUnknownToServer(product) {
            checkBought(product, demand, near: serverIDs)
        }
        for product in unknown where demand(for: product).isEmpty && product.sale != .removed {
            let isComing = product.sale == .pending
            add(
                .notOnServer, isComing ? .info : .error, on: product, suggestion: serverIDs.suggestion(for: product.id),
                isComing
                    ? "\(product.name) is not on sale yet (\(product.state ?? "")), and the server does not know it."
                    : "\(product.name) is in \(product.store?.title ?? "the store"), but the server does not know it: a customer would pay and get nothing."
            )
        }
        for product in unsold { checkAbsent(product, suggestion: storeIDs.suggestion(for: product.id)) }
        for product in known.ordered { checkSale(of: product) }
        for product in sold.ordered where isRemovedButRenewing(product) {
            add(
                .removedButRenewing, on: product,
                "\(product.name) is removed from sale, but has subscribers, whose renewals will fail.")
        }
        checkDuplicates(in: known, side: "the server's")
        checkDuplicates(in: sold, side: "the store's")
    }

    private func isRemovedButRenewing(_ listing: Product) -> Bool {
        listing.store == .apple && listing.sale == .removed && listing.type == .autoRenewable
            && demand(for: listing).contains(where: \.isActive)
    }

    private func isUnknownToServer(_ product: Product) -> Bool {
        matches(of: product, in: known).isEmpty && server.possiblyKnown[product.id] == nil
    }

    private mutating func checkBought(_ product: Product, _ demand: Purchases.Demand, near serverIDs: NearMisses) {
        // A server's file may be for one store, while the receipts are of both. One that names no store is for any.
        guard let store = product.store, stores.contains(store) || serverStores.contains(store) || serverStores.isEmpty
        else {
            skip("purchases from \(product.store?.title ?? ""): neither catalog speaks of it", for: product)
            return
        }
        add(
            .boughtButUnknown, on: product, suggestion: serverIDs.suggestion(for: product.id),
            "Customers \(demand.isPaid ? "have paid for" : "are set to renew as") \(product.name), but the server does not know it."
        )
    }

    private mutating func checkAbsent(_ product: Product, suggestion: String?) {
        let places = product.store.map { [$0] } ?? stores.sorted()
        let lists = places.flatMap { store -> [Catalog.ProductList] in
            let kinds: [Bool] =
                switch product.type {
                case .consumable, .nonConsumable, .oneTime: [false]
                case .autoRenewable: [true]
                case .nonRenewing where store == .apple: [false]
                default: product.basePlan == nil ? [false, true] : [true]
                }
            return kinds.map { Catalog.ProductList(store: store, holdsSubscriptions: $0) }
        }
        let fault = product.idFault
        if let fault, suggestion == nil {
            add(.malformedID, on: product, "'\(product.name)' cannot be a product id: \(fault).")
        }
        // A near miss is a slip even if the list is incomplete, but it says nothing of a store that has no file.
        let isSlip = suggestion != nil && places.contains(where: stores.contains)
        guard let gap = lists.first(where: { !store.complete.contains($0) }), !isSlip else {
            let place = places.map(\.title).listed("or")
            let aside = suggestion == nil ? nil : fault.map { " As an id, \($0)." }
            return add(
                .notInStore, on: product, suggestion: suggestion,
                "The server offers \(product.name), but it is not in \(place).\(aside ?? "")")
        }
        let reason =
            stores.contains(gap.store)
            ? "the files do not list all its \(gap.holdsSubscriptions ? "subscriptions" : "one-time products")"
            : "no file of it was given"
        skip("presence in \(gap.store.title): \(reason)", for: product)
    }

    private mutating func checkSale(of product: Product) {
        for listings in Dictionary(grouping: matches(of: product, in: sold), by: \.store).values {
            if let selling = listings.first(where: { $0.sale == .onSale }) {
                guard product.isRetired, matches(of: selling, in: known).allSatisfy(\.isRetired) else { continue }
                add(
                    .retiredButOnSale, on: selling,
                    "The server has retired \(selling.name), but it is still on sale.")
            } else if let unclear = listings.first(where: { $0.sale == nil }) {
                let reason = unclear.state.map { "its state \($0) does not tell" } ?? "the store's file has no states"
                if !product.isRetired { skip("whether it is on sale: \(reason)", for: product) }
            } else if !product.isRetired, let listing = listings.first, !isRemovedButRenewing(listing) {
                add(
                    .notOnSale, on: listing,
                    "The server offers \(product.name), but it is not on sale: \(listing.state ?? "").\(listing.likelyCause ?? "")"
                )
            }
        }
    }

    /// Rows that differ in app, store, plan, currency or territory are a price list, not duplicates.
    private mutating func checkDuplicates(in index: [String: [Product]], side: String) {
        for products in index.values where products.count > 1 {
            var seen: [[String?]: Product] = [:]
            for product in products {
                let key = [
                    product.origin.source, product.app, product.store?.rawValue, product.basePlan,
                    product.price?.currency,
                    product.price?.territory,
                ]
                guard let first = seen.updateValue(product, forKey: key) else { continue }
                let lines =
                    first.origin.line == product.origin.line
                    ? "" : ", on lines \(first.origin.line) and \(product.origin.line)"
                add(.duplicateProduct, on: product, "\(product.name) is in \(side) catalog twice\(lines).")
            }
        }
    }
}

extension Product {
    /// Which of its store's rules the id breaks. One that names no store is held to Apple's, which are wider.
    fileprivate var idFault: String? {
        let isGoogle = store == .google
        if id.utf8.count > 100 && !isGoogle { return "it is longer than 100 characters" }
        if isGoogle, id.hasPrefix("android.test") { return "android.test is reserved" }
        let isLegal = id.utf8.allSatisfy {
            $0 == .dot || $0 == .underscore
                || (isGoogle ? $0.isAlphanumeric && !$0.isUppercase : $0.isAlphanumeric || $0 == .minus)
        }
        if isLegal, !id.isEmpty { return nil }
        return isGoogle ? "Google Play allows only a-z, digits, . and _" : "it may only have letters, digits, . _ and -"
    }

    fileprivate var likelyCause: String? {
        guard state == "MISSING_METADATA" else { return nil }
        let unpriced = prices.flatMap { territories?.subtracting($0.keys).nonEmpty }.map {
            "it has no price in \($0.count.grouped) of its territories"
        }
        let cause = unset.nonEmpty.map { "\($0.listed("and")) must be set" } ?? unpriced
        return cause.map { " Probably \($0)." }
            ?? " Look at its prices, availability, localizations (its group's too) and review screenshot."
    }
}
