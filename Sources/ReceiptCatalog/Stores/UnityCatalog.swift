import Foundation
import ReceiptConfig
import ReceiptWire

/// Unity's `IAPProductCatalog.json`: what the app expects of either store.
enum UnityCatalog {
    private static let types: [String: ProductType] = ["0": .consumable, "1": .nonConsumable, "2": .autoRenewable]
    private static let stores: [String: Store] = ["AppleAppStore": .apple, "GooglePlay": .google]

    static func catalog(in file: Tree, at path: String) throws(TreeError) -> Catalog? {
        guard file["appleSKU"] != nil || file.list("products").first?["storeIDs"] != nil else { return nil }
        var catalog = Catalog(allOf: .apple)
        catalog.add(Catalog(allOf: .google))
        for entry in file.list("products") where entry["id"]?.text?.utf8Bytes.isBlank == false {
            var product = try Product(idAt: "id", of: entry, in: path, store: nil)
            product.readType(entry["type"]?.text) { types[$0] }
            product.price = entry["googlePrice"].flatMap(amount).map { Price($0) }
            for override in entry.list("storeIDs") {
                guard let store = stores[override["store"]?.text ?? ""], let id = override["id"]?.text?.nonEmpty else {
                    continue
                }
                product.storeIDs[store] = id
            }
            catalog.products.append(product)
        }
        catalog.sources = [Catalog.Source(path: path, format: "Unity catalog")]
        return catalog
    }

    /// A .NET decimal: three words of digits, and one with the scale in its third byte. Zero stands for no price.
    private static func amount(_ price: Tree) -> Decimal? {
        let words = price.list("data").compactMap { $0.text.flatMap { Int($0) } }
        guard words.count == 4, words[0] > 0, words[1] == 0, words[2] == 0 else { return nil }
        return Decimal(plain: String(words[0]), exponent: -(words[3] >> 16 & 0x1F))
    }
}
