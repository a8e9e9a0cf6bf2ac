import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// One purchase, with what many rules ask of it read only once.
struct Purchase: RuleSubject {
    let document: Receipt
    let entity: Int
    let date: Instant?
    let expiry: Instant?
    let originalDate: Instant?
    /// When its own document was signed or requested.
    let signedAt: Instant?
    /// Stated, or implied by an expiry.
    let kind: ProductKind?
    let isGranted: Bool
    /// Fingerprints of its two ids.
    let id: UInt64?
    let originalID: UInt64?

    init(_ purchase: Classification.Purchase, in document: Receipt, signedAt: Instant?) {
        let classification = document.classification
        self.document = document
        self.signedAt = signedAt
        entity = purchase.entity
        date = purchase.date
        expiry = purchase.expiry
        isGranted = purchase.isGranted
        originalDate = classification.time(.originalPurchaseDate, of: entity)
        kind =
            purchase.renews ? .autoRenewable : classification.text(.productType, of: entity).flatMap(ProductKind.init)
        id = classification.fingerprint(.transactionID, of: entity)
        originalID = classification.fingerprint(.originalTransactionID, of: entity)
    }

    var statedKind: ProductKind? { states(.productType) ? kind : nil }

    /// Whether it is its own original transaction. Nil without both ids.
    var isFirst: Bool? { id == nil || originalID == nil ? nil : id == originalID }

    /// Whether two mentions of one transaction agree in what can never change.
    func agreesInFixedFields(with other: Purchase) -> Outcome {
        let times = date.flatMap { date in other.date.map { (date.wholeSeconds, $0.wholeSeconds) } }
        return agrees(with: other, in: .productID)
            .and(agrees(with: other, in: .originalTransactionID))
            .and(.broken(if: times.map(!=) == true, [self[.purchaseDate], other[.purchaseDate]]))
    }
}

extension ArraySlice<Purchase> {
    /// Up to so many are compared one by one, which is faster than hashing.
    private static let mostCompared: Int = 12

    /// Checks each purchase against the last one before it that has the same key, up to the first breach.
    func checkingRepeats(of key: (Purchase) -> UInt64?, _ check: (_ purchase: Purchase, _ earlier: Purchase) -> Outcome)
        -> Outcome
    {
        let keys = map(key)
        var latest: [UInt64: Int] = [:]
        var outcome = Outcome.notApplicable
        for place in keys.indices {
            guard let key = keys[place] else { continue }
            outcome = .kept
            let earlier =
                count <= Self.mostCompared ? keys[..<place].lastIndex(of: key) : latest.updateValue(place, forKey: key)
            if let earlier, case .broken(let fields) = check(self[startIndex + place], self[startIndex + earlier]) {
                return .broken(fields)
            }
        }
        return outcome
    }
}
