import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// What one of a product cost in one currency.
package struct Amount: Hashable, Sendable {
    package let product: String
    package let currency: String
    /// In thousandths of the currency.
    package let milliunits: Int64
}

extension Bound {
    package static let amounts: Bound = Bound(name: "amounts", limit: 50_000, isFinding: false)
}

/// How many records state each regular price. Offers and shared purchases may cost anything, and are left out.
struct AmountStatistic: RecordStatistic {
    let storedName: String = "amounts"
    let isAboutContents: Bool = true
    let section: Profile.Section = .details
    let bounds: [Bound] = [.amounts]

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        var seen: Set<Amount>?
        var added = 0
        for document in record.documents {
            let classification = document.classification
            for purchase in classification.purchases where purchase.hasPrice {
                guard let amount = Self.regularAmount(of: purchase, in: classification) else { continue }
                if seen == nil { seen = [amount] } else if seen?.insert(amount).inserted == false { continue }
                if cell.amounts[document.family.name, default: [:]][amount, default: RoughTally()].add(record.customer)
                {
                    added += 1
                }
            }
        }
        return added
    }

    private static func regularAmount(of purchase: Classification.Purchase, in document: Classification) -> Amount? {
        let (entity, roles) = (purchase.entity, purchase.roles.given)
        guard !roles.has(.offerType), !roles.has(.offerID), !roles.has(.offerDiscountType),
            document.flag(.isTrial, of: entity) != true, document.flag(.isIntroductory, of: entity) != true,
            document.text(.ownership, of: entity).flatMap(Ownership.init) ?? .purchased == .purchased,
            let total = document.milliunits(of: purchase), let product = document.productName(of: purchase),
            let currency = document.text(.currency, of: entity)?.asCode
        else { return nil }
        return Amount(product: product, currency: currency, milliunits: total / max(1, purchase.quantity ?? 1))
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.amounts.add(other.amounts) }
    func entryCount(in cell: Cell) -> Int { cell.amounts.values.reduce(0) { $0 + $1.count } }

    func enforceBound(in scope: inout Profile) {
        scope.prune(\.amounts, to: .amounts) { StableHash.of($0, $1.product, $1.currency, String($1.milliunits)) }
    }

    /// Under each family, lists of a product, a currency, a price and a tally.
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        let families = cell.amounts.sorted { $0.key < $1.key }.map { family, amounts in
            let sorted = amounts.sorted {
                ($0.key.product, $0.key.currency, $0.key.milliunits) < (
                    $1.key.product, $1.key.currency, $1.key.milliunits
                )
            }
            return JSON.Member(
                family,
                .array(sorted.map { .array([$0.product.json, $0.currency.json, $0.milliunits.json] + $1.stored) }))
        }
        return families.nonEmpty.map(JSON.object)
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        guard let families = stored.object.value[storedName] else { return }
        for (family, list) in families.members {
            var amounts: [Amount: RoughTally] = [:]
            for entry in list.elements {
                var parts = entry.elements
                let (product, currency) = (try stored.name(parts.next()), try stored.name(parts.next()))
                guard let milliunits = parts.next()?.integer else { throw .expected("a price in '\(storedName)'") }
                amounts[Amount(product: product, currency: currency, milliunits: milliunits)] = try RoughTally(
                    stored: &parts)
            }
            cell.amounts[family.text] = amounts
        }
    }
}
