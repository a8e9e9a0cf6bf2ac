import ReceiptSchemas
import ReceiptWire

extension Bound {
    package static let payments: Bound = Bound(name: "payments", limit: 50_000, isFinding: false)
}

/// What new buyers paid in each storefront, which is the catalog's price of that day.
///
/// A renewal or a return may be at a preserved price, and an old purchase at an old one, so they are left out.
struct PaymentStatistic: RecordStatistic {
    let storedName: String = "payments"
    let isAboutContents: Bool = true
    let section: Profile.Section = .products
    let bounds: [Bound] = [.payments]

    func collect(_ record: ProfiledRecord, into cell: inout Cell) -> Int {
        var added = 0
        for document in record.documents {
            let classification = document.classification
            for purchase in classification.purchases where purchase.hasPrice {
                guard Self.isNew(purchase, on: record.key.day), !purchase.roles.given.has(.hasSeats),
                    classification.flag(.hasCommitment, of: purchase.entity) != true,
                    let storefront = classification.text(.storefront, of: purchase.entity)?.asCode,
                    let amount = Amount(regularFor: purchase, in: classification)
                else { continue }
                if cell.payments[storefront, default: [:]][amount, default: RoughTally()].add(record.customer) {
                    added += 1
                }
            }
        }
        return added
    }

    private static func isNew(_ purchase: Classification.Purchase, on day: Day?) -> Bool {
        guard let day, let bought = purchase.date?.day, abs(bought.distance(to: day)) <= 1 else { return false }
        return purchase.originalID == nil || purchase.originalID == purchase.id
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.payments.add(other.payments) }
    func entryCount(in cell: Cell) -> Int { cell.payments.values.reduce(0) { $0 + $1.count } }
    func enforceBound(in scope: inout Profile) { scope.prune(\.payments, to: .payments) { $1.rank(under: $0) } }
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { cell.payments.stored }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.payments = try stored.amounts(storedName)
    }
}
