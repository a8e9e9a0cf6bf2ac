import ReceiptSchemas
import ReceiptWire

/// What one of a product cost in one currency.
package struct Amount: Hashable, Sendable {
    package let product: String
    package let currency: String
    /// In thousandths of the currency.
    package let milliunits: Int64
}

extension Amount {
    /// Nil for offers and shared purchases, which may cost anything.
    init?(regularFor purchase: Classification.Purchase, in document: Classification) {
        let (entity, roles) = (purchase.entity, purchase.roles.given)
        guard !document.hasPriceOfNoPayment, !roles.has(.offerType), !roles.has(.offerID),
            !roles.has(.offerDiscountType),
            document.flag(.isTrial, of: entity) != true, document.flag(.isIntroductory, of: entity) != true,
            document.text(.ownership, of: entity).flatMap(Ownership.init) ?? .purchased == .purchased,
            let total = document.milliunits(of: entity), let product = document.productName(of: purchase),
            let currency = document.text(.currency, of: entity)?.asCode
        else { return nil }
        self.init(product: product, currency: currency, milliunits: total / max(1, purchase.quantity ?? 1))
    }

    /// Decides which amounts a full set keeps.
    func rank(under heading: String) -> UInt64 { StableHash.of(heading, product, currency, String(milliunits)) }
}

extension [String: [Amount: RoughTally]] {
    /// Under each heading, lists of a product, a currency, a price and a tally.
    var stored: JSON? {
        let headings = sorted { $0.key < $1.key }.map { heading, amounts in
            let sorted = amounts.sorted {
                ($0.key.product, $0.key.currency, $0.key.milliunits) < (
                    $1.key.product, $1.key.currency, $1.key.milliunits
                )
            }
            return JSON.Member(
                heading,
                .array(sorted.map { .array([$0.product.json, $0.currency.json, $0.milliunits.json] + $1.stored) }))
        }
        return headings.nonEmpty.map(JSON.object)
    }
}

extension StoredCell {
    func amounts(_ key: String) throws(ProfileDamage) -> [String: [Amount: RoughTally]] {
        guard let headings = object.value[key] else { return [:] }
        var all: [String: [Amount: RoughTally]] = [:]
        for (heading, list) in headings.members {
            var amounts: [Amount: RoughTally] = [:]
            for entry in list.elements {
                var parts = entry.elements
                let (product, currency) = (try name(parts.next()), try name(parts.next()))
                guard let milliunits = parts.next()?.integer else { throw .expected("a price in '\(key)'") }
                amounts[Amount(product: product, currency: currency, milliunits: milliunits)] = try RoughTally(
                    stored: &parts)
            }
            all[heading.text] = amounts
        }
        return all
    }
}
