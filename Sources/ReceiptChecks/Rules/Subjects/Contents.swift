import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// A whole document, with its purchases.
struct Contents: RuleSubject {
    let document: Receipt
    let entity: Int = 0
    let roles: Classification.Roles
    let signedAt: Instant?
    /// Its own, in order. Those of nested documents are not among them.
    let purchases: [Purchase]

    init(of document: Receipt) {
        let signedAt = document.classification.time(.signedAt)
        self.document = document
        self.signedAt = signedAt
        roles = document.classification.roles(of: 0)
        purchases = document.classification.purchases.map {
            Purchase(document: document, facts: $0, signedAt: signedAt)
        }
    }

    func hasConflict(in role: Role) -> Bool { document.classification.hasConflict(in: role) }

    /// The purchases of one of the document's `purchaseLists`.
    func purchases(among entities: Range<Int>) -> ArraySlice<Purchase> {
        purchases[place(ofEntity: entities.lowerBound)..<place(ofEntity: entities.upperBound)]
    }

    /// The place of the first purchase that is this entity or a later one.
    private func place(ofEntity entity: Int) -> Int {
        var low = 0
        var high = purchases.count
        while low < high {
            let middle = (low + high) / 2
            if purchases[middle].entity < entity { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
