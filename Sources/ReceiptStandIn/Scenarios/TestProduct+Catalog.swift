import Foundation
import ReceiptCatalog
import ReceiptMint

extension TestProduct {
    /// What a catalog leaves open is filled in: a product with a period renews, and any other is a consumable.
    package static func all(in catalog: [Product]) -> [TestProduct] {
        catalog.map { product in
            let kind: Kind =
                switch product.type {
                case .autoRenewable, .subscription: .autoRenewable
                case .nonRenewing: .nonRenewing
                case .nonConsumable: .nonConsumable
                case .consumable, .oneTime: .consumable
                case nil: product.period == nil ? .consumable : .autoRenewable
                }
            let amount = (product.price ?? product.prices?.representative).map {
                NSDecimalNumber(decimal: $0.amount * 1000).doubleValue
            }
            return TestProduct(
                product.id, kind, price: amount.flatMap { Int(exactly: min($0, 1e12).rounded()) } ?? 990,
                currency: (product.price ?? product.prices?.representative)?.currency,
                period: product.period.flatMap { $0.isEmpty ? nil : $0 }, group: product.group, level: product.level)
        }
    }
}
