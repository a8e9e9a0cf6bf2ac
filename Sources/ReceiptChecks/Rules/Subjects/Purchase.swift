import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// One purchase, with what many rules ask of it read only once.
struct Purchase: RuleSubject {
    /// Subjects live only while `RuleWalk` holds their record. Counting this reference would cost more than the rules do.
    unowned(unsafe) let document: Receipt
    let facts: Classification.Purchase
    /// When its own document was signed or requested.
    let signedAt: Instant?

    var entity: Int { facts.entity }
    var roles: Classification.Roles { facts.roles }
    var date: Instant? { facts.date }
    var expiry: Instant? { facts.expiry }
    var originalDate: Instant? { facts.originalDate }
    var kind: ProductKind? { facts.kind }
    var isGranted: Bool { facts.isGranted }
    var id: UInt64? { facts.id }
    var originalID: UInt64? { facts.originalID }

    var hasPrice: Bool { facts.hasPrice }
    var statedKind: ProductKind? { states(.productType) ? kind : nil }

    /// Whether it is its own original transaction. Nil without both ids.
    var isFirst: Bool? { id == nil || originalID == nil ? nil : id == originalID }

    /// Whether two mentions of one transaction agree in what can never change.
    func agreesInFixedFields(with other: Purchase) -> Outcome {
        func differ<Fact: Equatable>(_ one: Fact?, _ other: Fact?) -> Bool {
            one != nil && other != nil && one != other
        }
        let role: Role? =
            if differ(facts.productID, other.facts.productID) {
                .productID
            } else if differ(originalID, other.originalID) {
                .originalTransactionID
            } else {
                differ(date?.wholeSeconds, other.date?.wholeSeconds) ? .purchaseDate : nil
            }
        return role.map { .broken([self[$0], other[$0]]) } ?? .kept
    }
}
