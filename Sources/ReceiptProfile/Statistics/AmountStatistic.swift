import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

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
                guard let amount = Amount(regularFor: purchase, in: classification) else { continue }
                if seen == nil { seen = [amount] } else if seen?.insert(amount).inserted == false { continue }
                if cell.amounts[document.family.name, default: [:]][amount, default: RoughTally()].add(record.customer)
                {
                    added += 1
                }
            }
        }
        return added
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.amounts.add(other.amounts) }
    func entryCount(in cell: Cell) -> Int { cell.amounts.values.reduce(0) { $0 + $1.count } }
    func enforceBound(in scope: inout Profile) { scope.prune(\.amounts, to: .amounts) { $1.rank(under: $0) } }
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { cell.amounts.stored }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.amounts = try stored.amounts(storedName)
    }
}
