import ReceiptDumps
import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// What one believable record says of one purchase.
package struct Statement: Sendable {
    struct Facts: OptionSet, Sendable {
        let rawValue: Int64

        static let sandbox: Facts = Facts(rawValue: 1 << 0)
        static let subscription: Facts = Facts(rawValue: 1 << 1)
        /// Through Family Sharing, or assigned by an organization.
        static let shared: Facts = Facts(rawValue: 1 << 2)
        /// A free trial, or a price of 0.
        static let free: Facts = Facts(rawValue: 1 << 3)
        /// It was bought under an offer whose price the record does not state.
        static let perhapsFree: Facts = Facts(rawValue: 1 << 4)
        /// The store has granted it. A payment that is pending or was called off has not been.
        static let granted: Facts = Facts(rawValue: 1 << 5)
        static let pending: Facts = Facts(rawValue: 1 << 6)
        static let upgraded: Facts = Facts(rawValue: 1 << 7)
        static let acknowledged: Facts = Facts(rawValue: 1 << 8)
        static let unacknowledged: Facts = Facts(rawValue: 1 << 9)
        /// A renewal has failed, and the store keeps trying, with or without a grace period.
        static let inBillingRetry: Facts = Facts(rawValue: 1 << 10)
        static let willNotRenew: Facts = Facts(rawValue: 1 << 11)
        static let prepaid: Facts = Facts(rawValue: 1 << 12)
        /// A newer Play subscription names this one's token as the one that it replaces.
        static let replaced: Facts = Facts(rawValue: 1 << 13)
        static let cancelled: Facts = Facts(rawValue: 1 << 14)
        /// A service such as RevenueCat says it, and not the store itself.
        static let relayed: Facts = Facts(rawValue: 1 << 15)
        /// Its price is 0, although it is neither a trial nor under an offer. The price may be what is wrong.
        static let freeWithoutOffer: Facts = Facts(rawValue: 1 << 16)
    }

    /// What a notification tells a server to do.
    enum Effect: Int64, Sendable {
        case grant, end, refund, reverseRefund
    }

    static let google: String = "google"

    var store: String
    /// For Google, the order id. Google's notifications have only the token.
    var id: String?
    var originalID: String?
    var token: String?
    var webOrderID: String?
    var user: String?
    var account: String?
    /// With its base plan after a colon.
    var product: String?
    var renewsAs: String?
    var currency: String?
    var notificationID: String?
    var notificationType: String?
    var effect: Effect?
    var facts: Facts = []
    var milliunits: Int64?
    var purchased: Instant?
    var expires: Instant?
    var revoked: Instant?
    var graceEnds: Instant?
    var signed: Instant?
    var arrived: Instant?
    var locator: Locator

    /// When the store said it. Google's answers carry no time, so their arrival stands in.
    var time: Instant? { signed ?? arrived }
}

extension Statement {
    /// Those of all believable purchases in a record.
    package static func all(in receipt: Receipt, of record: Record, at locator: Locator) -> [Statement] {
        var statements: [Statement] = []
        for transaction in receipt.transactions where transaction.signature.isBelievable {
            var statement = Statement(transaction, store: receipt.store, of: record, at: locator)
            if receipt.classification.has(.store) { statement.facts.insert(.relayed) }
            if receipt.classification.hasPriceOfNoPayment {
                // A refund has what was paid as a negative price.
                statement.milliunits = statement.milliunits.flatMap { $0 < 0 ? 0 &- $0 : nil }
                if transaction.flag(.isTrial) != true { statement.facts.subtract([.free, .freeWithoutOffer]) }
            }
            guard statement.id != nil || statement.token != nil else { continue }
            statements.append(statement)
            // A change of plan that is still to be paid replaces nothing yet.
            if let linked = transaction.text(.linkedPurchaseToken), statement.facts.contains(.granted) {
                statements.append(
                    Statement(
                        store: statement.store, token: linked, facts: [.replaced, .subscription],
                        signed: statement.purchased ?? statement.time, locator: locator))
            }
        }
        return statements
    }

    private init(_ purchase: Transaction, store: String, of record: Record, at locator: Locator) {
        let event = purchase.event
        let product = purchase.text(.productID).map { $0 + (purchase.text(.basePlan).map { ":" + $0 } ?? "") }
        self.init(
            store: store, id: purchase.text(.transactionID)?.nonEmpty,
            originalID: purchase.text(.originalTransactionID)?.nonEmpty,
            token: purchase.text(.purchaseToken) ?? (store == Self.google ? record.purchaseToken : nil),
            webOrderID: purchase.text(.webOrderLineItemID).flatMap { $0 == "0" ? nil : $0 }, user: record.userID,
            account: purchase.text(.accountID), product: product, renewsAs: purchase.text(.autoRenewProductID),
            currency: purchase.currencyCode, notificationID: event.notificationID,
            notificationType: event.notificationType.map { $0 + (event.notificationSubtype.map { " " + $0 } ?? "") },
            effect: Effect(of: purchase), facts: Facts(of: purchase, store: store),
            milliunits: purchase.integer(.price), purchased: purchase.time(.purchaseDate),
            expires: purchase.time(.expiresDate), graceEnds: purchase.time(.gracePeriodExpiresDate),
            signed: purchase.time(.signedAt) ?? event.signedAt, arrived: record.arrival, locator: locator)
        if id != nil, originalID == nil { originalID = id }
        guard purchase.flag(.isPartialRefund) != true else { return }
        let isRefunded = purchase.paymentState == .refunded
        revoked = purchase.time(.revocationDate) ?? (isRefunded ? time ?? purchased : nil)
    }
}

extension Statement.Facts {
    fileprivate init(of purchase: Transaction, store: String) {
        let type = purchase.text(.productType).flatMap(ProductKind.init(rawValue:))
        let state = purchase.text(.subscriptionState).flatMap(SubscriptionState.init(rawValue:))
        let payment = purchase.paymentState
        let isGoogle = store == Statement.google
        // Google's notifications say only that something happened to a token.
        let isGranted =
            purchase.text(.transactionID) == nil && purchase.event.notificationType != nil
            ? Statement.Effect(of: purchase) == .grant : payment != .pending && payment != .cancelled
        let hasOffer = purchase.flag(.isTrial) == true || purchase.text(.offerType) ?? purchase.text(.offerID) != nil
        let conditions: [(Statement.Facts, Bool)] = [
            (.sandbox, purchase.text(.environment).map { $0 != StoreEnvironment.production.rawValue } == true),
            (.subscription, type == .autoRenewable || purchase.time(.expiresDate) != nil),
            (.shared, purchase.text(.ownership).map { $0 != Ownership.purchased.rawValue } == true),
            (.free, purchase.flag(.isTrial) == true || purchase.integer(.price) == 0),
            (.freeWithoutOffer, !hasOffer && purchase.integer(.price) == 0),
            (.perhapsFree, purchase.text(.offerID) != nil && (isGoogle || purchase.integer(.price) == nil)),
            (.granted, isGranted), (.pending, payment == .pending), (.cancelled, payment == .cancelled),
            (.upgraded, purchase.flag(.isUpgraded) == true),
            (.acknowledged, purchase.flag(.isAcknowledged) == true),
            (.unacknowledged, purchase.flag(.isAcknowledged) == false),
            (
                .inBillingRetry,
                purchase.flag(.isInBillingRetry) == true || state == .gracePeriod || state == .billingRetry
                    || (isGoogle && payment == .pending && purchase.flag(.autoRenews) == true)
            ),
            (.willNotRenew, purchase.flag(.autoRenews) == false), (.prepaid, isGoogle && type == .nonRenewing),
        ]
        self = conditions.reduce(into: []) { if $1.1 { $0.insert($1.0) } }
    }
}

extension Statement.Effect {
    fileprivate init?(of purchase: Transaction) {
        switch (purchase.event.news, purchase.event.notificationType) {
        case (.sale, _), (.renewal, _): self = .grant
        case (.refund, _) where purchase.flag(.isPartialRefund) != true, (_, "REVOKE"), (_, "CANCEL"): self = .refund
        case (_, "REFUND_REVERSED"): self = .reverseRefund
        case (_, let type?) where type.hasSuffix("EXPIRED") || type == "EXPIRATION": self = .end
        default: return nil
        }
    }
}

extension Transaction {
    /// It goes into reports, and nothing vouches for what an unsigned record has in its place.
    fileprivate var currencyCode: String? {
        text(.currency).flatMap { $0.utf8.count == 3 && $0.utf8.allSatisfy(\.isLetter) ? $0.uppercased() : nil }
    }

    fileprivate var paymentState: PaymentState? { text(.paymentState).flatMap(PaymentState.init(rawValue:)) }
}
