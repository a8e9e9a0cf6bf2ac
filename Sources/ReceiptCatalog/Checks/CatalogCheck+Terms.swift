import ReceiptFindings
import ReceiptWire

/// Whether store and server agree on what a product is.
extension CatalogCheck {
    mutating func checkTerms() {
        for product in known.ordered + sold.ordered {
            for (field, word) in product.unreadValues {
                skip("\(field): the meaning of '\(word.maskedAsHeading)' is not known", for: product)
            }
        }
        for wanted in known.ordered where !wanted.isRetired || !demand(for: wanted).isEmpty {
            for all in Dictionary(grouping: matches(of: wanted, in: sold), by: \.store).values {
                // A server that names no base plan is content with any that is on sale.
                let listings = all.filter { $0.sale == .onSale }.nonEmpty ?? all
                compare("type", .typeDiffers, wanted.type?.rawValue, of: wanted, with: listings) { listing in
                    guard let own = listing.type, let type = wanted.type else { return nil }
                    return own.mayBe(type) && !own.implies(type) ? nil : (own.mayBe(type), own.rawValue)
                }
                compare("period", .periodDiffers, wanted.period?.description, of: wanted, with: listings) {
                    listing in
                    listing.period.map { ($0.isSame(as: wanted.period ?? $0), $0.description) }
                }
                guard !wanted.isRetired else { continue }
                compareSale(wanted, with: listings)
                compareTrial(of: wanted, with: listings)
            }
        }
    }

    private mutating func compareSale(_ wanted: Product, with listings: [Product]) {
        compare("group", .groupDiffers, wanted.group, of: wanted, with: listings) { listing in
            guard let own = listing.group, let group = wanted.group else { return nil }
            let isSame = own == group || listing.groupName?.folded == group.folded
            // One side may have only the group's name, and the other only its id.
            let isComparable = Int(group) == nil ? listing.groupName != nil : own != listing.groupName
            return isSame || isComparable
                ? (isSame, own + (listing.groupName.flatMap { $0 == own ? nil : " (\($0))" } ?? "")) : nil
        }
        compare(
            "family sharing", .familySharingDiffers, wanted.isFamilyShareable?.onOrOff,
            of: wanted, with: listings
        ) {
            $0.isFamilyShareable.map { ($0 == wanted.isFamilyShareable, $0.onOrOff) }
        }
        compare("price", .priceDiffers, wanted.price?.description, of: wanted, with: listings) {
            [today] listing in
            wanted.price.flatMap { listing.judge($0, today: today) }
        }
        compare("availability", .territoryDiffers, wanted.territories?.firstFive, of: wanted, with: listings) {
            listing in
            // Apple's codes have three letters and Google's two, and one list may hold both.
            let own = wanted.territories?.filter { $0.count == (listing.store == .google ? 2 : 3) }.nonEmpty
            guard let available = listing.territories, let missing = own?.subtracting(available) else { return nil }
            return (missing.isEmpty, "none in \(missing.firstFive)")
        }
    }

    /// `judge` gives whether a listing agrees and what it says, or nil if it cannot say.
    mutating func compare(
        _ aspect: String, _ kind: Finding.Kind, _ expected: String?, of wanted: Product,
        with listings: [Product],
        judge: (Product) -> (agrees: Bool, says: String)?
    ) {
        guard let expected else { return }
        let verdicts = listings.compactMap(judge)
        guard !verdicts.contains(where: \.agrees) else { return }
        guard verdicts.count == listings.count else {
            skip("\(aspect): the store's file does not tell", for: wanted)
            return
        }
        var subject = wanted
        subject.store = listings[0].store
        add(
            kind, on: subject, aspect: kind == .territoryDiffers ? nil : "\(verdicts[0].says) / \(expected)",
            "The \(aspect) of \(wanted.name) is \(verdicts.map(\.says).listed("or")) in \(subject.store?.title ?? "the store"), but \(expected) on the server."
        )
    }

    mutating func checkGroups() {
        let pairs = known.ordered.filter { !$0.isRetired }.flatMap { wanted in
            matches(of: wanted, in: sold).filter { $0.group != nil }.map { (wanted: wanted, listing: $0) }
        }
        for wanted in known.ordered
        where wanted.level != nil && matches(of: wanted, in: sold).contains(where: { $0.level == nil }) {
            skip("level: the store's file does not tell", for: wanted)
        }
        for members in Dictionary(grouping: pairs, by: \.listing.group).values { checkLevels(members) }
        for (entitlement, members) in Dictionary(grouping: pairs, by: \.wanted.entitlement) {
            guard let entitlement, let stray = members.first(where: { $0.listing.group != members[0].listing.group })
            else { continue }
            add(
                .groupSplit, on: stray.listing,
                "\(stray.listing.name) and \(members[0].listing.name) both grant \(entitlement), but are in different groups, so a customer can pay for both at once."
            )
        }
    }

    /// Only the order has to agree: a tier that is higher on the server must be higher in the store.
    private mutating func checkLevels(_ members: [(wanted: Product, listing: Product)]) {
        let ranked = members.compactMap { pair in
            pair.wanted.level.flatMap { tier in
                pair.listing.level.map { (tier: tier, level: $0, listing: pair.listing) }
            }
        }
        let tiers = Dictionary(grouping: ranked, by: \.tier).sorted { $0.key < $1.key }.map(\.value)
        for (upper, lower) in zip(tiers, tiers.dropFirst()) {
            guard let worst = upper.max(by: { $0.level < $1.level }), let best = lower.min(by: { $0.level < $1.level }),
                worst.level >= best.level
            else { continue }
            return add(
                .levelDiffers, on: worst.listing,
                "The server ranks \(worst.listing.name) above \(best.listing.name), but in the store they have levels \(worst.level) and \(best.level), where 1 is highest. An upgrade would not be one."
            )
        }
    }
}

extension Product {
    /// Nil if it has no price in that territory or currency.
    fileprivate func judge(_ wanted: Price, today: Day) -> (agrees: Bool, says: String)? {
        let all = [price].compactMap(\.self) + (prices ?? [:]).sorted { $0.key < $1.key }.map(\.value)
        let comparable: [Price] =
            if let territory = wanted.territory {
                all.filter { $0.territory == territory }.suffix(1)
            } else if let currency = wanted.currency, price?.currency != currency {
                all.filter { $0.currency == currency || ($0.currency == nil && $0.amount == wanted.amount) }
            } else {
                [price].compactMap(\.self).filter { wanted.mayBe(in: $0.currency) }
            }
        guard let first = comparable.first else { return nil }
        return (comparable.contains { $0.isSatisfied(by: wanted.amount, today: today) }, first.description)
    }
}
