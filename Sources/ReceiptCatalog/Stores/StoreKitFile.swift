import Foundation
import ReceiptConfig
import ReceiptWire

/// Xcode's `.storekit`, versions 1 to 5. Its `subscriptionOffersKeyPair` is a private key, and is never read.
enum StoreKitFile {
    private static let types: [String: ProductType] = [
        "Consumable": .consumable, "NonConsumable": .nonConsumable, "NonRenewingSubscription": .nonRenewing,
        "RecurringSubscription": .autoRenewable,
    ]

    private static let offerKeys: [Offer.Kind: [String]] = [
        // Version 5 has both keys, with the same offer.
        .introductory: ["introductoryOffers", "introductoryOffer"], .promotional: ["adHocOffers"],
        .winBack: ["winbackOffers"],
    ]

    static func catalog(in file: Tree, at path: String) throws(TreeError) -> Catalog? {
        let loose = file.list("products") + file.list("nonRenewingSubscriptions")
        let hasVersion = file["version"]?["major"] != nil && (loose.isEmpty || loose[0]["productID"] != nil)
        guard hasVersion || file["subscriptionGroups"] != nil else { return nil }
        let storefront = file["settings"]?["_storefront"]?.text ?? "USA"

        func product(_ entry: Tree) throws(TreeError) -> Product {
            var product = try Product(idAt: "productID", of: entry, in: path, store: .apple)
            product.readType(entry["type"]?.text) { types[$0] }
            product.period = try entry.period("recurringSubscriptionPeriod")
            product.isFamilyShareable = entry.flag("familyShareable")
            product.price = price(of: entry, in: storefront)
            if product.period != nil || product.type == .autoRenewable {
                for kind in Offer.Kind.allCases { product.offers[kind] = offers(kind, of: entry, in: storefront) }
            }
            return product
        }

        var catalog = Catalog(allOf: .apple)
        catalog.products = try loose.map(product)
        for group in file.list("subscriptionGroups") {
            for entry in group.list("subscriptions") {
                var subscription = try product(entry)
                subscription.group = group["id"]?.text
                subscription.groupName = group["name"]?.text
                subscription.level = entry["groupNumber"]?.text.flatMap { Int($0) }
                catalog.products.append(subscription)
            }
        }
        let synced = file["settings"]?["_lastSynchronizedDate"]?.text.flatMap { Double($0) }.flatMap {
            $0 > 0 ? $0 : nil
        }
        catalog.sources = [
            Catalog.Source(
                path: path, format: "StoreKit configuration",
                taken: synced.map { Instant(Date(timeIntervalSinceReferenceDate: $0)).day })
        ]
        return catalog
    }

    private static func price(of entry: Tree, in storefront: String) -> Price? {
        // Xcode saves whatever was typed, in the Mac's own locale.
        let amount = entry["displayPrice"]?.text.flatMap { Decimal(plain: $0.replacing(",", with: ".")) }
        return amount.map { Price($0, currency: Storefront.currency(of: storefront), territory: storefront) }
    }

    /// Nil if one of them has no length, as in a file that was not written by Xcode. Instalment plans are left out.
    private static func offers(_ kind: Offer.Kind, of subscription: Tree, in storefront: String) -> [Offer]? {
        let entries = offerKeys[kind]?.lazy.compactMap { subscription.list($0).nonEmpty }.first ?? []
        return entries.filter { $0["billingPlanType"]?.text != "MONTHLY" }.allMapped { entry in
            guard let period = entry["subscriptionPeriod"]?.text.flatMap(Period.init) else { return nil }
            let phase = Offer.Phase(
                period: period, count: entry.recurrences("numberOfPeriods"),
                isFree: entry["paymentMode"]?.text?.hasPrefix("free") == true, price: price(of: entry, in: storefront))
            return Offer(kind, id: entry["offerID"]?.text, phases: [phase])
        }
    }
}
