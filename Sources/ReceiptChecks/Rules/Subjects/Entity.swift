import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Whatever a rule can ask by role: an object of a document, or the document itself.
protocol RuleSubject {
    var document: Receipt { get }
    var entity: Int { get }
}

struct Entity: RuleSubject {
    let document: Receipt
    var entity: Int = 0
}

extension RuleSubject {
    var family: Family { document.family }

    func has(_ role: Role) -> Bool { document.classification.has(role, of: entity) }
    /// Whether a field says it outright, so that it is no guess from other fields.
    func states(_ role: Role) -> Bool { has(role) && !document.classification.implies(role, of: entity) }
    /// Whether the family has a field for it, and this subject leaves that out.
    func lacks(_ role: Role) -> Bool { !has(role) && hasField(for: role) }
    func hasField(for role: Role) -> Bool { document.classification.hasField(for: role, of: entity) }

    func text(_ role: Role) -> String? { document.classification.text(role, of: entity) }
    func time(_ role: Role) -> Instant? { document.classification.time(role, of: entity) }
    func integer(_ role: Role) -> Int64? { document.classification.integer(role, of: entity) }
    func flag(_ role: Role) -> Bool? { document.classification.flag(role, of: entity) }
    func fingerprint(_ role: Role) -> UInt64? { document.classification.fingerprint(role, of: entity) }

    var reason: PurchaseReason? { text(.reason).flatMap(PurchaseReason.init) }
    var ownership: Ownership? { text(.ownership).flatMap(Ownership.init) }
    var offerType: OfferType? { text(.offerType).flatMap(OfferType.init) }
    var state: SubscriptionState? { text(.subscriptionState).flatMap(SubscriptionState.init) }
    var expirationIntent: ExpirationIntent? { text(.expirationIntent).flatMap(ExpirationIntent.init) }

    subscript(role: Role) -> FieldReference {
        let isOwn = document.classification.hasOwn(role, of: entity) || !has(role)
        return FieldReference(document: document, entity: isOwn && !role.isOfDocument ? entity : 0, target: .role(role))
    }

    /// Whether the two give one value for a role, if both give any.
    func agrees(with other: some RuleSubject, in role: Role) -> Outcome {
        guard let own = fingerprint(role), let others = other.fingerprint(role) else { return .notApplicable }
        return .broken(if: own != others, [self[role], other[role]])
    }
}

extension Outcome {
    /// The first breach of the two. It is kept if either was, and neither is broken.
    func and(_ next: @autoclosure () -> Outcome) -> Outcome {
        if case .broken = self { return self }
        let second = next()
        if case .notApplicable = second { return self }
        return second
    }
}
