import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// Whatever a rule can ask by role: an object of a document, or the document itself.
protocol RuleSubject {
    var document: Receipt { get }
    var entity: Int { get }
    var roles: Classification.Roles { get }
}

struct Entity: RuleSubject {
    let document: Receipt
    let entity: Int
    let roles: Classification.Roles

    init(document: Receipt, entity: Int = 0) {
        self.document = document
        self.entity = entity
        roles = document.classification.roles(of: entity)
    }
}

extension RuleSubject {
    var family: Family { document.family }

    func has(_ role: Role) -> Bool { roles.given.has(role) }
    /// Whether a field says it outright, so that it is no guess from other fields.
    func states(_ role: Role) -> Bool { roles.stated.has(role) }
    /// Whether the family has a field for it, and this subject leaves that out.
    func lacks(_ role: Role) -> Bool { !has(role) && hasField(for: role) }
    func hasField(for role: Role) -> Bool { roles.possible.has(role) }

    func text(_ role: Role) -> String? { has(role) ? document.classification.text(role, of: entity) : nil }
    func time(_ role: Role) -> Instant? { has(role) ? document.classification.time(role, of: entity) : nil }
    func integer(_ role: Role) -> Int64? { has(role) ? document.classification.integer(role, of: entity) : nil }
    func flag(_ role: Role) -> Bool? { has(role) ? document.classification.flag(role, of: entity) : nil }
    func fingerprint(_ role: Role) -> UInt64? {
        has(role) ? document.classification.fingerprint(role, of: entity) : nil
    }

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
