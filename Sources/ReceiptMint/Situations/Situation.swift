import ReceiptSchemas
import ReceiptWire

/// What goes with the types and states that somebody sets on a record.
///
/// The record is first made for a customer in that situation, and only then edited. So `notificationType=REFUND` gives
/// a revoked transaction, and an edit of the revocation still has the last word.
package struct Situation {
    private static let daysOfGrace: Int = 16
    /// Nobody means to mint more by naming an item of a list.
    private static let mostPeriods: Int = 100

    let requested: RequestedValues
    let family: Family
    /// Nil where the usual one fits, or the family has none.
    let event: NotificationType?
    let state: SubscriptionState?

    package init(of edits: [Edit], on family: Family, in schemas: SchemaSet) throws(MintError) {
        let requested = try RequestedValues(edits, of: family, in: schemas)
        self.requested = requested
        self.family = family
        event = NotificationType(implied: requested, in: family)
        state = requested[.subscriptionState] ?? event?.state ?? requested.impliedState
    }

    /// Those of `products` that can be in this situation, or else an invented one that can.
    package func fitting(_ products: [TestProduct]) -> [TestProduct] {
        if let kind = TestProduct.Kind(requested[.productType]) {
            return products.filter { $0.kind == kind }.nonEmpty ?? [TestProduct.example(of: kind)]
        }
        let isAboutRenewing =
            requested[.reason] == PurchaseReason.renewal || requested.lastItem > 0
            || requested.values.keys.contains(where: \.isOfRenewal)
        guard let renews = isAboutRenewing ? true : event?.isOfSubscription else { return products }
        return products.filter { ($0.period != nil) == renews }.nonEmpty ?? [
            .example(of: renews ? .autoRenewable : .consumable)
        ]
    }

    /// - Parameters:
    ///   - seed: Chooses the ids.
    ///   - now: When the documents are signed.
    ///   - product: What was bought.
    ///   - usualPeriods: How many periods have been paid for, unless the situation needs another number.
    ///   - prepare: Sets the app and the environment, which an edit of the environment then overrides.
    /// - Returns: A customer to whom all that was set has just happened.
    package func customer(
        seed: UInt64, at now: Instant, buying product: TestProduct, periods usualPeriods: Int,
        prepare: (inout Account) -> Void
    ) -> Customer {
        var account = Customer(
            seed: seed, at: lastPurchase(of: product, before: now), product: product,
            periods: periods(usual: usualPeriods)
        ).account
        account.now = now
        prepare(&account)
        if let environment: StoreEnvironment = requested[.environment] {
            account.isSandbox = environment != .production
            account.isXcode = environment == .xcode
        }
        changePurchases(of: &account)
        if !account.subscriptions.isEmpty { change(&account.subscriptions[0], at: now) }
        var customer = Customer(account, purchase: account.purchases[0])
        customer.event = event
        return customer
    }

    private func periods(usual: Int) -> Int {
        let least = min(requested.lastItem + 1, Self.mostPeriods)
        let reason: PurchaseReason? = requested[.reason]
        return switch event?.isOfFirstPeriod ?? reason.map({ $0 == .purchase }) {
        case true: least
        case false: max(2, usual, least)
        case nil: max(usual, least)
        }
    }

    /// A subscription that has lapsed was last paid for a period ago.
    private func lastPurchase(of product: TestProduct, before now: Instant) -> Instant {
        let hasLapsed = [.expired, .billingRetry, .gracePeriod, .paused].contains(state)
        return product.period.flatMap { hasLapsed ? now.adding($0, times: -1) : nil } ?? now
    }

    private func changePurchases(of account: inout Account) {
        if event?.isOfPurchaseInOldSubscription == true { account.purchases[0].isRenewal = false }
        account.purchases[0].isFamilyShared = event?.type == "REVOKE"
        if requested.isRevoked || event?.revokes == true || state == .revoked {
            account.purchases[0].refundDate = account.now
        }
    }

    private func change(_ subscription: inout Subscription, at now: Instant) {
        let intent = (requested[.expirationIntent] ?? event?.expirationIntent).map(Subscription.ExpirationIntent.init)
        switch state {
        case .expired:
            subscription.status = .expired
            subscription.expirationIntent = intent ?? .cancelled
        case .billingRetry, .gracePeriod:
            subscription.status = state == .gracePeriod ? .gracePeriod : .billingRetry
            subscription.expirationIntent = .billingError
            subscription.graceEnd = state == .gracePeriod ? now.adding(days: Self.daysOfGrace) : nil
        case .revoked:
            subscription.status = .revoked
        case .active, .cancelled, .paused, .pending, nil:
            break
        }
        subscription.autoRenews =
            requested.flag(.autoRenews)
            ?? !(subscription.isOver || state == .cancelled || event?.subtype == "AUTO_RENEW_DISABLED")
        if event?.subtype == "DOWNGRADE" { subscription.nextProduct = subscription.nextProduct.cheaperPlan }
        if event?.type == "PRICE_INCREASE" { subscription.acceptsPriceIncrease = event?.subtype == "ACCEPTED" }
    }
}

extension RequestedValues {
    var isRevoked: Bool { values[.revocationDate] != nil || values[.revocationReason] != nil }

    /// The state that the other fields of a subscription point to.
    var impliedState: SubscriptionState? {
        if isRevoked { return .revoked }
        if values[.gracePeriodExpiresDate] != nil { return .gracePeriod }
        if flag(.isInBillingRetry) == true { return .billingRetry }
        return values[.expirationIntent] == nil ? playStateOfContext?.state : .expired
    }
}

extension Subscription.ExpirationIntent {
    fileprivate init(_ intent: ExpirationIntent) {
        self =
            switch intent {
            case .cancelled: .cancelled
            case .billingError: .billingError
            case .priceIncreaseRefused: .priceIncreaseRefused
            case .productUnavailable: .productUnavailable
            case .other: .other
            }
    }
}

extension TestProduct {
    fileprivate static func example(of kind: Kind) -> TestProduct {
        switch kind {
        case .autoRenewable: .monthly
        case .consumable: .coins
        case .nonConsumable: TestProduct("pro.lifetime", kind, price: 99_990)
        case .nonRenewing: TestProduct("pro.season", kind, price: 9990)
        }
    }

    fileprivate var cheaperPlan: TestProduct {
        TestProduct(id + ".basic", kind, price: price / 2, currency: currency, period: period, group: group)
    }
}

extension TestProduct.Kind {
    fileprivate init?(_ kind: ProductKind?) {
        switch kind {
        case .autoRenewable: self = .autoRenewable
        case .nonRenewing: self = .nonRenewing
        case .consumable: self = .consumable
        case .nonConsumable: self = .nonConsumable
        case nil: return nil
        }
    }
}
