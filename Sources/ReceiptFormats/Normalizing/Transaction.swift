import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// One purchase, in the same terms whatever format told of it.
package struct Transaction: Sendable {
    package enum Datum: Equatable, Sendable, JSONConvertible {
        case text(String)
        case time(Instant)
        case integer(Int64)
        case flag(Bool)

        init?(_ role: Role, of entity: Int, in document: Classification) {
            let datum: Datum? =
                switch role.kind {
                case .text: document.text(role, of: entity).map(Datum.text)
                case .time: document.time(role, of: entity).map(Datum.time)
                case .integer: document.integer(role, of: entity).map(Datum.integer)
                case .flag: document.flag(role, of: entity).map(Datum.flag)
                }
            guard let datum else { return nil }
            self = datum
        }

        package var json: JSON {
            switch self {
            case .text(let text): text.json
            case .time(let time): time.json
            case .integer(let number): number.json
            case .flag(let flag): flag.json
            }
        }
    }

    /// The notification or other document that told of a purchase.
    package struct Event: Sendable {
        package let signedAt: Instant?
        package let notificationType: String?
        package let notificationSubtype: String?
        package let notificationID: String?
        package let news: News?

        init(_ document: Receipt) {
            signedAt = document.time
            notificationType = document.classification.text(.notificationType)
            notificationSubtype = document.classification.text(.notificationSubtype)
            notificationID = document.classification.text(.notificationID) ?? document.messageID
            news = document.classification.text(.news).flatMap(News.init(rawValue:))
        }
    }

    /// The roles that `normalize` always writes, and those that it writes where they have a value. Both are in order.
    package static let mainRoles: [Role] = [
        .bundleID, .productID, .transactionID, .originalTransactionID, .purchaseDate, .expiresDate, .revocationDate,
        .quantity,
    ]
    package static let furtherRoles: [Role] = [
        .originalPurchaseDate, .productType, .isTrial, .offerType, .offerID, .offerDiscountType, .ownership, .price,
        .currency,
        .storefront, .subscriptionGroup, .webOrderLineItemID, .isUpgraded, .revocationReason, .reason, .basePlan,
        .paymentState,
        .autoRenews, .autoRenewProductID, .expirationIntent, .isInBillingRetry, .gracePeriodExpiresDate,
    ]
    static let roles: [Role] =
        (mainRoles + furtherRoles + [
            .environment, .signedAt, .accountID, .purchaseToken,
            .linkedPurchaseToken, .isAcknowledged, .isPartialRefund, .subscriptionState,
        ]).sorted { $0.rawValue < $1.rawValue }

    /// The worst state among the document that told of the purchase and those around it; else that document's own.
    package let signature: Signature.State
    package let event: Event
    package internal(set) var data: RoleValues = RoleValues()

    package func text(_ role: Role) -> String? { if case .text(let text) = data[role] { text } else { nil } }
    package func time(_ role: Role) -> Instant? { if case .time(let time) = data[role] { time } else { nil } }
    package func integer(_ role: Role) -> Int64? { if case .integer(let number) = data[role] { number } else { nil } }
    package func flag(_ role: Role) -> Bool? { if case .flag(let flag) = data[role] { flag } else { nil } }
}
