import Foundation
import ReceiptConfig
import ReceiptWire

/// Xcode's `.storekit`, versions 1 to 5. Its `subscriptionOffersKeyPair` is a private key, and is never read.
enum StoreKitFile {
    private static let types: [String: ProductType] = [
        "Consumable": .consumable, "NonConsumable": .nonConsumable, "NonRenewingSubscription": .nonRenewing,
        "RecurringSubscription": .autoRenewable,
    ]

    static func catalog(in file: Tree, at path: String) throws(TreeError) -> Catalog? {
        let loose = file.list("products") + file.list("nonRenewingSubscriptions")
        let hasVersion = file["version"]?["major"] != nil && (loose.isEmpty || loose[0]["productID"] != nil)
        guard hasVersion || file["subscriptionGroups"] != nil else { return nil }
        let storefront = file["settings"]?["_storefront"]?.text ?? "USA"

        func product(_ entry: Tree) throws(TreeError) -> Product {
            var product = try Product(idAt: "productID", of: entry, in: path, store: .apple)
            product.type = entry["type"]?.text.flatMap { types[$0] }
            product.period = try entry.period("recurringSubscriptionPeriod")
            product.isFamilyShareable = entry.flag("familyShareable")
            // Xcode saves whatever was typed, in the Mac's own locale.
            let amount = entry["displayPrice"]?.text.flatMap {
                Decimal(plain: $0.replacingOccurrences(of: ",", with: "."))
            }
            product.price = amount.map { Price($0, currency: storefront == "USA" ? "USD" : nil, territory: storefront) }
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
}
