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
        product.type = entry["type"]?.text.flatMap { types[$0] }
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
}
