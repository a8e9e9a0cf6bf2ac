import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// Whether new customers pay what the catalog says.
extension CatalogCheck {
    /// What was paid in one storefront in place of the listed price.
    private struct Discrepancy {
        let listed: Price
        let isListedByServer: Bool
        let payments: [Purchases.Payment]
        /// Whether others paid the listed price as late as that, as in one of Play's price experiments.
        let isMixed: Bool

        var buyers: RoughTally { payments.reduce(into: RoughTally()) { $0 += $1.buyers } }
    }

    /// A nightly snapshot is held against the day before it. Earlier buyers may have paid an earlier price.
    private static let daysBeforeCatalog: Int = 1

    mutating func checkPayments() {
        for (product, demand) in bought.values.joined() where !matches(of: product, in: sold).isEmpty {
            let byStorefront = Dictionary(grouping: demand.payments) { $0.price.territory ?? "" }
            let discrepancies = byStorefront.sorted { $0.key < $1.key }.compactMap {
                discrepancy(of: product, in: $0, paid: $1)
            }
            let clear = discrepancies.filter { !$0.isMixed }
            guard let worst = (clear.nonEmpty ?? discrepancies).max(by: { $0.buyers.records < $1.buyers.records })
            else { continue }
            report(worst, of: product, furtherStorefronts: discrepancies.count - 1)
        }
    }

    private mutating func discrepancy(of product: Product, in storefront: String, paid all: [Purchases.Payment])
        -> Discrepancy?
    {
        func prices(in index: [String: [Product]]) -> [Price] {
            matches(of: product, in: index).compactMap { $0.price(in: storefront) }.filter { price in
                all.contains { $0.price.currency == price.currency ?? $0.price.currency }
            }
        }
        let ofStore = prices(in: sold)
        guard let current = ofStore.nonEmpty ?? prices(in: known).nonEmpty else {
            skip("what customers paid in storefronts for which no catalog has a price", for: product)
            return nil
        }
        let files = matches(of: product, in: sold).map(\.origin.source)
        let taken = store.sources.filter { files.contains($0.path) }.compactMap(\.taken).max()
        let payments = all.filter { $0.day >= taken?.advanced(by: -Self.daysBeforeCatalog) ?? $0.day }
        if payments.isEmpty {
            skip("what customers paid before the catalog was taken", for: product)
        }
        let earlier = prices(in: soldBefore).map(\.amount)
        func isListed(_ payment: Purchases.Payment) -> Bool {
            let wasListed = earlier.contains(payment.price.amount) && payment.day <= taken ?? today
            return wasListed || current.contains { $0.isSatisfied(by: payment.price.amount, today: payment.day) }
        }
        let lastListed = payments.filter(isListed).map(\.day).max()
        // A price that has since given way to the listed one was an earlier price.
        guard let others = payments.filter({ !isListed($0) && $0.day >= lastListed ?? $0.day }).nonEmpty else {
            return nil
        }
        return Discrepancy(
            listed: current[0], isListedByServer: ofStore.isEmpty, payments: others,
            isMixed: others.allSatisfy { $0.day == lastListed })
    }

    private mutating func report(_ discrepancy: Discrepancy, of product: Product, furtherStorefronts: Int) {
        guard let paid = discrepancy.payments.latestPrice else { return }
        let storefront = paid.territory ?? ""
        let sentences = [
            "New customers in \(storefront) paid \(paid) for \(product.name), without an offer.",
            "The \(discrepancy.isListedByServer ? "server" : "store")'s catalog has \(discrepancy.listed).",
            discrepancy.isMixed ? "Others paid that on the same day." : nil,
            furtherStorefronts > 0 ? "Prices differ in \(furtherStorefronts.counting("more storefront"))." : nil,
        ]
        var finding = finding(
            .priceDiffers, discrepancy.isMixed ? .info : nil, on: product,
            aspect: "paid in \(storefront) \(paid) / \(discrepancy.listed)",
            sentences.compactMap(\.self).joined(separator: " "))
        let days = discrepancy.payments.reduce(into: [Day: Int]()) { $0[$1.day, default: 0] += $1.buyers.records }
        finding.count = discrepancy.buyers.records
        finding.customers = discrepancy.buyers.customers
        // A product's example rows are any that bought it, and most of those paid the listed price.
        finding.examples.removeAll { $0 != product.origin }
        finding.evidence.affected = days
        (finding.firstSeen, finding.lastSeen) = (days.keys.min(), days.keys.max())
        add(finding, about: product)
    }

    /// What new customers last paid for a product: in the United States, or else in the first storefront.
    func paidPrice(of product: Product) -> Price? {
        let payments = demand(for: product).flatMap(\.payments)
        return Dictionary(grouping: payments) { $0.price.territory ?? "" }.representative?.latestPrice
    }
}

extension [Purchases.Payment] {
    fileprivate var latestPrice: Price? {
        self.max { ($0.day, $0.buyers.records, $0.price.amount) < ($1.day, $1.buyers.records, $1.price.amount) }?.price
    }
}

extension Product {
    /// A price in US dollars that names no territory is that of the United States.
    fileprivate func price(in storefront: String) -> Price? {
        let isOfUnitedStates =
            price?.territory == nil && price?.currency == "USD" && ["USA", "US"].contains(storefront)
        return prices?[storefront] ?? (price?.territory == storefront || isOfUnitedStates ? price : nil)
    }
}
