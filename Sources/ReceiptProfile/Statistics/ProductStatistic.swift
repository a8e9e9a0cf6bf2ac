import ReceiptSchemas
import ReceiptWire

/// The records that mention one product.
package struct ProductTally: Equatable, Sendable {
    package var purchases: Int = 0
    /// Records whose subscription is set to renew as this product.
    package var renewals: Int = 0
    package var latestPurchase: Day?
    package var latestExpiry: Day?
    package var example: Locator?

    package static func + (left: ProductTally, right: ProductTally) -> ProductTally {
        ProductTally(
            purchases: left.purchases + right.purchases, renewals: left.renewals + right.renewals,
            latestPurchase: later(left.latestPurchase, right.latestPurchase),
            latestExpiry: later(left.latestExpiry, right.latestExpiry), example: earlier(left.example, right.example))
    }
}

extension Bound {
    package static let products: Bound = Bound(name: "products", limit: 20_000)
}

/// What customers bought, or are set to renew as. A Play base plan follows its product's id after a colon.
struct ProductStatistic: RecordStatistic {
    /// What one record says of a product.
    private struct Mention {
        /// Of the id, which is only read once for each product of a record.
        let fingerprint: UInt64
        let id: String
        var isBought: Bool = false
        var isRenewal: Bool = false
        var latestPurchase: Day?
        var latestExpiry: Day?

        mutating func add(_ purchase: Classification.Purchase) {
            isBought = true
            latestPurchase = later(latestPurchase, purchase.date?.day)
            latestExpiry = later(latestExpiry, purchase.expiry?.day)
        }
    }

    /// The stores allow 100 characters.
    static let longestID: Int = 200
    /// Up to so many products of a record are compared one by one, which is faster than a dictionary.
    private static let mostCompared: Int = 16

    let storedName: String = "products"
    let isAboutContents: Bool = true
    let section: Profile.Section = .products
    let bounds: [Bound] = [.products]

    /// Those of the current record. The storage is used again for the next.
    private var mentions: [Mention] = []
    private var placesPastCompared: [UInt64: Int] = [:]

    mutating func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        mentions.removeAll(keepingCapacity: true)
        if !placesPastCompared.isEmpty { placesPastCompared = [:] }
        for document in record.documents { addMentions(in: document.classification) }
        let countBefore = cell.products.count
        for mention in mentions {
            add(mention, at: record.row.locator, to: &cell.products[mention.id, default: ProductTally()])
        }
        return cell.products.count - countBefore
    }

    private mutating func addMentions(in document: Classification) {
        for purchase in document.purchases {
            guard let product = purchase.productID else { continue }
            let state = document.paymentState(of: purchase)
            guard state != .pending, state != .cancelled else { continue }
            let plan = purchase.roles.given.has(.basePlan) ? document.text(.basePlan, of: purchase.entity) : nil
            let place = place(of: product &+ (plan.map { StableHash.of(word: $0) } ?? 0)) {
                document.productName(of: purchase) ?? ""
            }
            mentions[place].add(purchase)
        }
        guard document.entityCount > document.purchases.count else { return }
        for renewal in 1...document.entityCount where document[entity: renewal].kind == .renewal {
            guard document.flag(.autoRenews, of: renewal) != false,
                let product = document.fingerprint(.autoRenewProductID, of: renewal)
            else { continue }
            let place = place(of: product) {
                document.text(.autoRenewProductID, of: renewal)?.shortened(to: Self.longestID) ?? ""
            }
            mentions[place].isRenewal = true
        }
    }

    /// The place of a product in `mentions`, where it is added if it is new.
    private mutating func place(of fingerprint: UInt64, id: () -> String) -> Int {
        for place in 0..<min(mentions.count, Self.mostCompared) where mentions[place].fingerprint == fingerprint {
            return place
        }
        if mentions.count >= Self.mostCompared {
            if let place = placesPastCompared[fingerprint] { return place }
            placesPastCompared[fingerprint] = mentions.count
        }
        mentions.append(Mention(fingerprint: fingerprint, id: id()))
        return mentions.count - 1
    }

    private func add(_ mention: Mention, at locator: Locator, to tally: inout ProductTally) {
        if mention.isBought { tally.purchases += 1 }
        if mention.isRenewal { tally.renewals += 1 }
        tally.latestPurchase = later(tally.latestPurchase, mention.latestPurchase)
        tally.latestExpiry = later(tally.latestExpiry, mention.latestExpiry)
        if tally.example.map({ locator < $0 }) ?? true { tally.example = locator }
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.products.merge(other.products, uniquingKeysWith: +) }

    func entryCount(in cell: Cell) -> Int { cell.products.count }

    func enforceBound(in scope: inout Profile) {
        scope.prune(\.products, to: .products, rank: { StableHash.of($0) }, weight: { $0.purchases + $0.renewals })
    }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.products) { id, tally in
            JSON(omittingNil: [
                "id": id, "purchases": tally.purchases, "renewals": tally.renewals,
                "latest_purchase": tally.latestPurchase, "latest_expiry": tally.latestExpiry, "example": tally.example,
            ])
        }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            cell.products[try item.text("id")] = ProductTally(
                purchases: try item.count("purchases"), renewals: try item.count("renewals"),
                latestPurchase: try item.optional("latest_purchase", Day.init(stored:)),
                latestExpiry: try item.optional("latest_expiry", Day.init(stored:)), example: item.example)
        }
    }
}

extension Classification {
    /// A purchase's product as a profile keeps it.
    func productName(of purchase: Purchase) -> String? {
        guard let id = text(.productID, of: purchase.entity) else { return nil }
        let plan = purchase.roles.given.has(.basePlan) ? text(.basePlan, of: purchase.entity) : nil
        return (plan.map { id + ":" + $0 } ?? id).shortened(to: ProductStatistic.longestID)
    }
}
