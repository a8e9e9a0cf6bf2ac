import Foundation
import ReceiptConfig
import ReceiptWire

/// Resources and lists of the Google Play Developer API, which are also what Gradle Play Publisher saves.
package struct PlayReader {
    private var withoutOffers: Catalog = Catalog()
    private var offers: PlayOffers = PlayOffers()

    private static let planTypes: KeyValuePairs<String, ProductType> = [
        "autoRenewingBasePlanType": .autoRenewable, "installmentsBasePlanType": .autoRenewable,
        "prepaidBasePlanType": .nonRenewing,
    ]
    private static let sales: [String: Product.Sale] = [
        "ACTIVE": .onSale, "DRAFT": .pending, "INACTIVE": .removed, "INACTIVE_PUBLISHED": .removed,
    ]

    package init() {}

    package var catalog: Catalog {
        var catalog = withoutOffers
        for place in catalog.products.indices where catalog.products[place].basePlan != nil {
            catalog.products[place].offers = offers.offers(of: catalog.products[place])
        }
        return catalog
    }

    /// Says that the offers that were read are all that the app has. A saved list may be that of one base plan.
    package mutating func markOffersComplete() { offers.isOfWholeApp = true }

    /// Returns false if the document is not of this API.
    package mutating func read(_ document: Tree, at path: String) throws(TreeError) -> Bool {
        // Gradle Play Publisher keeps this beside each subscription.
        if document.entries?.map(\.key) == ["regionsVersion"] { return true }
        if try offers.read(document) { return true }
        let listed = ["subscriptions", "oneTimeProducts", "inappproduct"].flatMap(document.list)
        let resources = listed.nonEmpty ?? document.items
        func isResource(_ entry: Tree) -> Bool {
            (entry["sku"] ?? entry["productId"]) != nil
                && ["packageName", "basePlans", "purchaseOptions", "purchaseType"].contains { entry[$0] != nil }
        }
        guard let first = resources.first, isResource(first) else { return false }
        let isLastPage =
            (document["nextPageToken"] ?? document["tokenPagination"]?["nextPageToken"])?.text?.nonEmpty == nil
        for resource in resources {
            let isOneTime = resource["purchaseOptions"] != nil || document["oneTimeProducts"] != nil
            let products =
                resource["sku"] != nil
                ? [try legacy(resource, at: path)]
                : isOneTime ? [try oneTime(resource, at: path)] : try plans(resource, at: path)
            let list = Catalog.ProductList(store: .google, holdsSubscriptions: products.first?.type != .oneTime)
            if isLastPage { withoutOffers.complete.insert(list) }
            withoutOffers.products += products
            if let app = resource["packageName"]?.text { withoutOffers.apps.insert(app) }
        }
        return true
    }

    private func legacy(_ resource: Tree, at path: String) throws(TreeError) -> Product {
        func price(_ entry: Tree, territory: String?) throws(TreeError) -> Price? {
            try entry.optional("priceMicros", expecting: "micros") { Decimal(plain: $0, exponent: -6) }
                .map { Price($0, currency: entry["currency"]?.text, territory: territory) }
        }
        var product = try Product(idAt: "sku", of: resource, in: path, store: .google)
        product.type = resource["purchaseType"]?.text == "subscription" ? .autoRenewable : .oneTime
        product.period = try resource.period("subscriptionPeriod")
        let trials = [try resource.period("trialPeriod")].compactMap(\.self).filter { !$0.isEmpty }.map { length in
            Offer(.introductory, phases: [Offer.Phase(period: length, count: 1, isFree: true)])
        }
        if product.type == .autoRenewable { product.offers[.introductory] = trials }
        product.state = resource["status"]?.text
        product.sale = Self.sales[product.state?.uppercased() ?? ""]
        if let entry = resource["defaultPrice"] { product.price = try price(entry, territory: nil) }
        var prices: [String: Price] = [:]
        for entry in resource["prices"]?.entries ?? [] {
            prices[entry.key] = try price(entry.value, territory: entry.key)
        }
        product.prices = prices.nonEmpty
        return product
    }

    private func plans(_ resource: Tree, at path: String) throws(TreeError) -> [Product] {
        let bare = try Product(idAt: "productId", of: resource, in: path, store: .google)
        let plans = try resource.list("basePlans").map { plan throws(TreeError) in
            var product = bare
            product.basePlan = plan["basePlanId"]?.text
            for (key, type) in Self.planTypes {
                guard let terms = plan[key] else { continue }
                product.type = type
                product.period = try terms.period("billingPeriodDuration")
                if type == .autoRenewable { product.isLegacyCompatible = terms.flag("legacyCompatible") ?? false }
            }
            try describeSale(of: &product, state: plan["state"]?.text, regions: plan.list("regionalConfigs")) {
                $0.flag("newSubscriberAvailability") == true
            }
            return product
        }
        return plans.nonEmpty ?? [bare]
    }

    /// A purchase names no option, so the product stands for its most available one.
    private func oneTime(_ resource: Tree, at path: String) throws(TreeError) -> Product {
        var product = try Product(idAt: "productId", of: resource, in: path, store: .google)
        product.type = .oneTime
        let options = resource.list("purchaseOptions")
        let active = options.filter { $0["state"]?.text == "ACTIVE" }
        let compatible = active.first { $0["buyOption"]?.flag("legacyCompatible") == true }
        guard let option = compatible ?? active.first ?? options.first else { return product }
        product.isLegacyCompatible = compatible != nil
        try describeSale(
            of: &product, state: option["state"]?.text, regions: option.list("regionalPricingAndAvailabilityConfigs")
        ) {
            $0["availability"]?.text?.hasPrefix("AVAILABLE") == true
        }
        return product
    }

    private func describeSale(of product: inout Product, state: String?, regions: [Tree], isOpen: (Tree) -> Bool)
        throws(TreeError)
    {
        product.state = state
        product.sale = Self.sales[state ?? ""]
        guard !regions.isEmpty else { return }
        var prices: [String: Price] = [:]
        for region in regions {
            if let price = try Price(inPlayRegion: region), let code = price.territory { prices[code] = price }
        }
        product.prices = prices
        product.price = prices.representative
        product.territories = Set(regions.filter(isOpen).compactMap { $0["regionCode"]?.text })
        if product.sale == .onSale, product.territories == [] {
            product.sale = .removed
            product.state = "closed in every region"
        }
    }
}
