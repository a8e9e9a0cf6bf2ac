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

    var hasPrice: Bool { has(.price) || has(.priceMicros) || has(.priceUnits) || has(.priceNanos) }
var statedKind: ProductKind? { states(.productType) ? kind : nil }

    /// Whether it is its own original transaction. Nil without both ids.
    var isFirst: Bool? { id == nil || originalID == nil ? nil : id == originalID }

    /// Whether two mentions of one transaction agree in what can never change.
    func agreesInFixedFields(with other: Purchase) -> Outcome {
        func differ<Fact: Equatable>(_ one: Fact?, _ other: Fact?) -> Bool { one != nil && other != nil && one != other }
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

extension ArraySlice<Purchase> {
    /// Up to so many are compared one by one, which is faster than hashing.
    private static var mostCompared: Int { 24 }

    /// Checks each purchase against the last one before it that has the same key, up to the first breach.
    @inline(__always)
    func checkingRepeats(of key: (Purchase) -> UInt64?, _ check: (_ purchase: Purchase, _ earlier: Purchase) -> Outcome)
        -> Outcome
    {
        withView { list in
            var latest: [UInt64: Int]? = list.count > Self.mostCompared ? [:] : nil
            var outcome = Outcome.notApplicable
            for place in 0..<list.count {
                guard let wanted = key(list[place]) else { continue }
                outcome = .kept
                let earlier =
                    latest == nil ? (0..<place).last { key(list[$0]) == wanted } : latest?.updateValue(place, forKey: wanted)
                if let earlier, case .broken(let fields) = check(list[place], list[earlier]) { return .broken(fields) }
            }
            return outcome
        }
    }

    /// The first of `candidates` whose key is that of no purchase here.
    @inline(__always)
    func firstUnmatched<Candidate>(
        of candidates: some Sequence<Candidate>, by candidateKey: (Candidate) -> UInt64?, key: (Purchase) -> UInt64?
    ) -> Candidate? {
        let keys = count > Self.mostCompared ? Set(compactMap(key)) : nil
        return candidates.first { candidate in
            guard let wanted = candidateKey(candidate) else { return false }
            return !(keys?.contains(wanted) ?? contains { key($0) == wanted })
        }
    }
}
