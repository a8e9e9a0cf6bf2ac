import Foundation
import ReceiptConfig
import ReceiptWire

/// The Play Console's CSV, which holds no subscriptions and names no currency.
enum PlayCSV {
    static func catalog(in file: CatalogFile) throws(TreeError) -> Catalog? {
        guard let table = try Table(file.text, isHeader: { $0.contains("productid") && $0.contains("publishedstate") })
        else { return nil }
        var catalog = Catalog()
        catalog.complete = [Catalog.ProductList(store: .google, holdsSubscriptions: false)]
        catalog.sources = [Catalog.Source(path: file.path, format: "Play Console CSV")]
        for row in table.rows(naming: \.folded) {
            var product = try Product(idAt: "productid", of: row, in: file.path, store: .google)
            product.type = .oneTime
            product.state = row["publishedstate"]?.text?.folded
            product.sale = ["published": .onSale, "unpublished": .removed][product.state ?? ""]
            let prices = try row.optional("price", expecting: "micros, or pairs of region and micros", prices) ?? []
            // An export has the default price first, under a region that comes again later with its own.
            product.price = prices.first
            product.prices =
                Dictionary(prices.compactMap { price in price.territory.map { ($0, price) } }) { _, last in last }
                .nonEmpty
            catalog.products.append(product)
        }
        return catalog
    }

    private static func prices(_ cell: String) -> [Price]? {
        let parts = cell.utf8Bytes.split(separator: .semicolon).map(\.trimmed.text).filter { !$0.isEmpty }
        guard parts.count > 1 else {
            return parts.isEmpty ? [] : Decimal(plain: parts[0], exponent: -6).map { [Price($0)] }
        }
        let prices = stride(from: 1, to: parts.count, by: 2).compactMap { place in
            Decimal(plain: parts[place], exponent: -6).map { Price($0, territory: parts[place - 1]) }
        }
        return prices.count * 2 == parts.count ? prices : nil
    }
}
