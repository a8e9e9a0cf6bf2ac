import ReceiptFormats
import ReceiptSchemas

/// Where one subscription stands, as a notification or an entry of Get All Subscription Statuses tells it.
struct Status: RuleSubject {
    /// Something that goes with a type of notification. What the notification does not say is not held against it.
    enum Expectation {
        case holdsTransaction
        case state(SubscriptionState)
        case reason(PurchaseReason)
        /// Whether the transaction is its own original.
        case isFirst(Bool)
        case isRevoked(Bool)
        case autoRenews(Bool)
        case expirationIntent(ExpirationIntent)
        /// Whether it is set to renew as another product.
        case changesProduct(Bool)
        case isInBillingRetry
        case isPriceIncreaseAccepted(Bool)
    }

    /// In these, the transaction is the one in dispute, while the rest describes the subscription as it is now.
    private static let disputeTypes: Set<String> = [
        "REFUND", "REFUND_DECLINED", "REFUND_REVERSED", "CONSUMPTION_REQUEST", "REVOKE",
    ]

    let document: Receipt
    let entity: Int
    let roles: Classification.Roles
    let transaction: Purchase?
    let renewal: Entity?
    /// Nil outside a notification.
    let type: String?
    let subtype: String?

    init(_ entity: Int, in document: Receipt, holding inner: [Contents]) {
        self.document = document
        self.entity = entity
        roles = document.classification.roles(of: entity)
        transaction = inner.lazy.compactMap(\.purchases.first).first
        renewal =
            inner.lazy.compactMap { contents in
                contents.document.classification.entities(.renewal).first.map {
                    Entity(document: contents.document, entity: $0)
                }
            }.first
        type = document.classification.text(.notificationType)
        subtype = document.classification.text(.notificationSubtype)
    }

    /// The transaction, unless it may be of an earlier period.
    var currentTransaction: Purchase? { type.map(Self.disputeTypes.contains) == true ? nil : transaction }

    /// The entity around it, which in a response names the subscription group.
    var parent: Entity { Entity(document: document, entity: document.classification[entity: entity].parent) }

    /// The field that holds, or should hold, the signed document that describes such an entity.
    func field(holding kind: EntityKind) -> FieldReference {
        FieldReference(document: document, entity: entity, target: .documentOf(kind))
    }

    /// The fields that say what kind of notification it is.
    var typeFields: [FieldReference] {
        [self[.notificationType]] + (subtype == nil ? [] : [self[.notificationSubtype]])
    }

    func expecting(_ expectations: Expectation...) -> Outcome {
        let outcome = expectations.reduce(Outcome.notApplicable) { $0.and(meets($1)) }
        guard case .broken(let fields) = outcome else { return outcome }
        return .broken(fields + typeFields)
    }

    private func meets(_ expectation: Expectation) -> Outcome {
        switch expectation {
        case .holdsTransaction:
            .broken(if: transaction == nil, [field(holding: .purchase)])
        case .state(let wanted):
            compare(self, [.subscriptionState], wanted) { $0.state }
        case .reason(let wanted):
            compare(transaction, [.reason], wanted) { $0.reason }
        case .isFirst(let wanted):
            compare(transaction, [.originalTransactionID, .transactionID], wanted) { $0.isFirst }
        case .isRevoked(let wanted):
            compare(transaction, [.revocationDate], wanted) { $0.has(.revocationDate) }
        case .autoRenews(let wanted):
            compare(renewal, [.autoRenews], wanted) { $0.flag(.autoRenews) }
        case .expirationIntent(let wanted):
            compare(renewal, [.expirationIntent], wanted) { $0.expirationIntent }
        case .changesProduct(let wanted):
            compare(renewal, [.autoRenewProductID, .productID], wanted) { renewal in
                renewal.fingerprint(.autoRenewProductID).flatMap { next in
                    renewal.fingerprint(.productID).map { $0 != next }
                }
            }
        case .isInBillingRetry:
            compare(renewal, [.isInBillingRetry], true) { $0.flag(.isInBillingRetry) }
        case .isPriceIncreaseAccepted(let wanted):
            compare(renewal, [.isPriceIncreaseAccepted], wanted) { $0.flag(.isPriceIncreaseAccepted) }
        }
    }

    private func compare<Subject: RuleSubject, Fact: Equatable>(
        _ subject: Subject?, _ roles: [Role], _ wanted: Fact, with fact: (Subject) -> Fact?
    ) -> Outcome {
        guard let subject, let found = fact(subject) else { return .notApplicable }
        return .broken(if: found != wanted, roles.map { subject[$0] })
    }
}
