import ReceiptWire

/// An account and one of its purchases, which is what most documents are about.
package struct Customer: Sendable {
    package var account: Account
    package let purchase: Purchase
    /// What the store says of the purchase now, if that is not what it said when it was made.
    var event: NotificationType?

    package init(_ account: Account, purchase: Purchase) {
        self.account = account
        self.purchase = purchase
    }

    /// Somebody who has just bought or renewed one product. `periods` counts the first purchase and its renewals.
    package init(
        seed: UInt64, at now: Instant, product: TestProduct = .monthly, periods: Int = 1, isSandbox: Bool = false
    ) {
        let count = product.period == nil ? 1 : max(1, periods)
        func start(ofPeriod number: Int) -> Instant {
            product.period.map { now.adding($0, times: number + 1 - count) } ?? now
        }
        var account = Account(seed: seed, opened: start(ofPeriod: 0))
        account.now = now
        account.isSandbox = isSandbox
        for number in 0..<count {
            var purchase = Purchase(
                id: account.nextID, of: product, at: start(ofPeriod: number), continuing: account.purchases.first)
            purchase.isRenewal = number > 0
            purchase.expiry = product.period == nil ? nil : start(ofPeriod: number + 1)
            account.purchases.insert(purchase, at: 0)
            if number == 0, product.period != nil { account.subscriptions = [Subscription(startedBy: purchase)] }
        }
        self.init(account, purchase: account.purchases[0])
    }

    /// The same customer, just after the purchase was refunded.
    package var refunded: Customer {
        var account = account
        guard let place = account.purchases.firstIndex(where: { $0.id == purchase.id }) else { return self }
        account.purchases[place].refundDate = account.now
        var customer = Customer(account, purchase: account.purchases[place])
        customer.event = .refunded(purchase.product)
        return customer
    }

    var subscription: Subscription? { account.subscription(of: purchase) }

    package var notificationType: NotificationType {
        event ?? (subscription == nil ? .charged : purchase.isRenewal ? .renewed : .subscribed)
    }
}
