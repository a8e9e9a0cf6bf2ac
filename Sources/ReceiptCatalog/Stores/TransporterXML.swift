import ReceiptConfig
import ReceiptWire

/// Transporter's `metadata.xml`. It has price tiers, which are not amounts, so it gives no price.
enum TransporterXML {
    private static let types: [String: ProductType] = [
        "consumable": .consumable, "non-consumable": .nonConsumable, "subscription": .nonRenewing,
        "auto-renewable": .autoRenewable,
    ]
    private static let mostInOneUpload: Int = 1000

    static func catalog(in file: Tree, at path: String) throws(TreeError) -> Catalog? {
        guard let software = file["package"]?["software"] else { return nil }
        var catalog = Catalog(allOf: .apple)
        for list in software.list("software_metadata").flatMap({ $0.list("in_app_purchases") }) {
            for holder in [list] + list.list("family") + list.list("subscription_group") {
                for entry in holder.list("in_app_purchase") {
                    var product = try product(entry, at: path)
                    product.group = holder["name"]?.text
                    product.groupName = holder["name"]?.text
                    catalog.products.append(product)
                }
            }
        }
        if catalog.products.count >= mostInOneUpload { catalog.complete = [] }
        catalog.sources = [Catalog.Source(path: path, format: "Transporter XML")]
        return catalog
    }

    private static func product(_ entry: Tree, at path: String) throws(TreeError) -> Product {
        var product = try Product(idAt: "product_id", of: entry, in: path, store: .apple)
        product.readType(entry["type"]?.text) { types[$0] }
        if product.type == .autoRenewable { product.offers[.introductory] = introductoryOffers(of: entry) }
        product.period = try entry.period("duration")
        product.level = entry["rank"]?.text.flatMap { Int($0) }
        let isCleared = ([entry] + (entry["products"]?.list("product") ?? [])).lazy.compactMap {
            $0.flag("cleared_for_sale")
        }.first
        let status = entry["read_only_info"]?.list("read_only_value").first { $0["key"]?.text == "iap-status" }?[
            "$text"]?.text
        product.state = isCleared == false ? "not cleared for sale" : status
        product.sale =
            isCleared == false
            ? .removed
            : status.map { Product.Sale(appleState: $0.uppercased().replacing(" ", with: "_")) }
                ?? isCleared.map { _ in .onSale }
        return product
    }

    /// Nil if the file names none, since an upload may leave out what stays as it is.
    private static func introductoryOffers(of product: Tree) -> [Offer]? {
        if let length = product["free_trial_duration"]?.text.flatMap(Period.init) {
            return [Offer(.introductory, phases: [Offer.Phase(period: length, count: 1, isFree: true)])]
        }
        let offers = product["offers"]?.list("offer").allMapped { entry -> Offer? in
            guard let period = entry["duration"]?.text.flatMap(Period.init), let type = entry["type"]?.text else {
                return nil
            }
            let count = entry.recurrences("number_of_periods")
            var offer = Offer(
                .introductory, phases: [Offer.Phase(period: period, count: count, isFree: type.hasPrefix("free"))])
            offer.territories = entry["territory"]?.text.map { [$0] }
            offer.firstDay = entry.day("start_date")
            offer.lastDay = entry.day("end_date")
            return offer
        }
        return offers?.joiningTerritories
    }
}
