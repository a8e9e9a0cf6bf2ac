import ReceiptFindings
import ReceiptWire

/// What the store's side shows by itself.
extension CatalogCheck {
    /// Xcode syncs only when asked to, so a file of some age is normal.
    private static let mostDaysSinceSync: Int = 30

    mutating func checkStoreAlone(mostDaysOld: Int) {
        for source in store.sources {
            guard let taken = source.taken,
                taken.distance(to: today) > (source.isSnapshot ? mostDaysOld : Self.mostDaysSinceSync)
            else { continue }
            add(
                Finding(
                    Finding.Subject(.staleCatalog, value: source.path.split(separator: "/").last.map(String.init)),
                    severity: source.isSnapshot ? .warning : .info,
                    count: 0, outOf: 0,
                    message:
                        "\(source.path) was taken from the store on \(taken), \(taken.distance(to: today).counting("day")) ago."
                ), about: nil)
        }
        for product in sold.ordered where product.sale != .removed {
            let onServer = matches(of: product, in: known).filter { !$0.isRetired }
            // An unfinished draft that nobody offers hurts nobody, and one that is offered is already a finding.
            guard product.sale != .pending else { continue }
            if !product.unset.isEmpty {
                add(
                    .incompleteProduct, on: product,
                    "\(product.name) has no \(product.unset.listed("or")), so StoreKit may not load it.")
            }
            checkTerritories(of: product)
            if onServer.allSatisfy({ $0.period == nil }) { checkWording(of: product) }
            if let price = product.prices?.filter({ $0.value.change.map { $0.day > today } ?? false }).representative,
                let change = price.change
            {
                add(
                    .priceScheduled, on: product,
                    "The price of \(product.name) in \(price.territory ?? "") goes from \(price) to \(change.amount) on \(change.day)."
                )
            }
        }
        for plans in sold.values.map({ $0.filter { $0.sale == .onSale && $0.isLegacyCompatible != nil } }) {
            guard var product = plans.first, plans.allSatisfy({ $0.isLegacyCompatible == false }) else { continue }
            product.basePlan = nil
            add(
                .noLegacyPlan, on: product,
                "No plan or option of \(product.id) is marked compatible, so apps on the older billing calls do not see it."
            )
        }
    }

    private mutating func checkTerritories(of product: Product) {
        guard product.store == .apple, let territories = product.territories else { return }
        if let prices = product.prices, let unpriced = territories.subtracting(prices.keys).nonEmpty {
            add(
                .territoryDiffers, on: product, aspect: "prices",
                "\(product.name) is available but has no price in \(unpriced.firstFive).")
        }
        // A server that lists the territories has already said where it wants the product.
        guard matches(of: product, in: known).allSatisfy({ $0.territories == nil }),
            let missing = store.appTerritories?.subtracting(territories).nonEmpty
        else { return }
        add(
            .territoryDiffers, on: product, aspect: "app",
            "The app is on sale in \(missing.firstFive), but \(product.name) is not.")
    }

    /// Only a hint, since ids also name trials and offers.
    private mutating func checkWording(of product: Product) {
        let words = product.name.lowercased().split { !$0.isLetter }.filter {
            ["weekly", "monthly", "quarterly", "yearly", "annual"].contains($0)
        }
        guard let period = product.period, words.count == 1, let said = Period(String(words[0])),
            !said.isSame(as: period)
        else { return }
        add(
            .periodDiffers, .info, on: product, aspect: "wording",
            "The id \(product.name) says \(words[0]), but its period is \(period).")
    }

    mutating func checkChanges(since previous: Catalog) {
        let compared = Set(previous.complete.map(\.store))
        for product in sold.ordered where product.store.map(compared.contains) ?? !compared.isEmpty {
            guard let old = matches(of: product, in: soldBefore).first else {
                add(
                    .productChanged, .info, on: product, aspect: "added",
                    "\(product.name) is new since the previous snapshot.")
                continue
            }
            let taken = previous.sources.first { $0.path == old.origin.source }?.taken
            checkOffers(of: product, since: old, of: taken ?? today)
            for (aspect, severity, was, now) in product.differences(from: old) {
                add(
                    .productChanged, severity, on: product, aspect: "\(aspect) \(was) / \(now)",
                    "Since the previous snapshot, the \(aspect.replacing("-", with: " ")) of \(product.name) went from \(was) to \(now)."
                )
            }
        }
        for old in soldBefore.ordered
        where matches(of: old, in: sold).isEmpty
            && Catalog.ProductList.both(of: old.store ?? .apple).isSubset(of: store.complete)
        {
            add(.productChanged, .info, on: old, aspect: "removed", "\(old.name) has gone since the previous snapshot.")
        }
    }
}

extension Product {
    fileprivate func differences(from old: Product) -> [(aspect: String, Severity, was: String, now: String)] {
        // The store adjusts other territories by itself as currencies move, so only the main price is a warning.
        let moved = (prices ?? [:]).filter { code, price in
            code != self.price?.territory && old.prices?[code].map { $0.amount != price.amount } == true
        }.representative
        let isPriceSame = price?.territory != old.price?.territory || price?.amount == old.price?.amount
        let pairs: [(String, Severity, String?, String?)] = [
            ("state", .info, old.state, state), ("type", .warning, old.type?.rawValue, type?.rawValue),
            ("period", .warning, old.period?.description, period?.description), ("group", .warning, old.group, group),
            ("level", .warning, old.level.map(String.init), level.map(String.init)),
            ("family-sharing", .warning, old.isFamilyShareable?.onOrOff, isFamilyShareable?.onOrOff),
            ("price", .warning, isPriceSame ? nil : old.price?.description, price?.description),
            (
                "price-in-\(moved?.territory ?? "")", .info, moved?.territory.flatMap { old.prices?[$0]?.description },
                moved?.description
            ),
            ("number-of-territories", .info, old.territories?.count.grouped, territories?.count.grouped),
        ]
        return pairs.compactMap { aspect, severity, was, now in
            guard let was, let now, was != now else { return nil }
            return (aspect, severity, was, now)
        }
    }
}
