import ReceiptMint
import ReceiptWire

/// What the customer does.
extension Simulation {
    mutating func perform(_ customerAction: Step.CustomerAction, on id: String?, trial: Period, token: String?)
        throws(Refusal)
    {
        switch customerAction {
        case .buy: try buy(product(id), token: token)
        case .trial: try buy(product(id), trial: trial, token: token)
        case .buyOutside: try buy(product(id), isOnDevice: false)
        case .restore: for place in account.purchases.indices { account.purchases[place].isOnDevice = true }
        case .upgrade: try upgrade(to: product(id), token: token)
        case .downgrade: try downgrade(to: product(id))
        case .renew: try awaitRenewal(of: running(id))
        case .cancel: try setRenewal(of: running(id), isOn: false)
        case .resume: try setRenewal(of: running(id), isOn: true)
        case .expire: try expire(running(id))
        case .refund: try refund(id == nil ? nil : product(id))
        case .failBilling: billingFails = true
        case .fixBilling: try fixBilling()
        }
    }

    private func product(_ id: String?) throws(Refusal) -> TestProduct {
        guard let id else { throw Refusal("this step needs a product, such as \(products.first?.id ?? "")") }
        guard let product = products.first(where: { $0.id == id }) else {
            throw Refusal(
                "the catalog has no product '\(id.shortened(to: 100))'"
                    + id.shortened(to: 100).suggestion(among: products.map(\.id)))
        }
        return product
    }

    private func subscription(inGroupOf product: TestProduct) -> Int? {
        account.subscriptions.firstIndex { $0.nextProduct.group == product.group }
    }

    /// The subscription in a product's group, or with no product the only one.
    private func running(_ id: String?) throws(Refusal) -> Int {
        let group = id == nil ? nil : try product(id).group ?? ""
        let places = account.subscriptions.indices.filter {
            !account.subscriptions[$0].isOver
                && (group == nil || group == account.subscriptions[$0].nextProduct.group)
        }
        guard places.count <= 1 else { throw Refusal("several subscriptions are running, so name a product") }
        guard let place = places.first else {
            throw Refusal("no subscription\(id.map { " in the group of \($0)" } ?? "") is running")
        }
        return place
    }

    private mutating func buy(
        _ product: TestProduct, trial: Period? = nil, token: String? = nil, isOnDevice: Bool = true
    ) throws(Refusal) {
        let place = subscription(inGroupOf: product)
        let last = place.flatMap { account.latestPurchase(of: account.subscriptions[$0]) }
        if let place, !account.subscriptions[place].isOver {
            throw Refusal(
                "\(last?.product.id ?? "") of the same group is still running; use upgrade, downgrade or renew")
        }
        if product.kind == .nonConsumable,
            account.purchases.contains(where: { $0.product === product && $0.refundDate == nil })
        {
            throw Refusal("\(product.id) is a non-consumable, and is already owned")
        }
        guard trial == nil || product.kind == .autoRenewable else {
            throw Refusal("\(product.id) does not renew, so it has no trial")
        }
        guard
            trial == nil || !account.purchases.contains(where: { $0.trial != nil && $0.product.group == product.group })
        else {
            throw Refusal("a customer gets one trial in each subscription group; use buy")
        }
        var purchase = Purchase(id: account.nextID, of: product, at: account.now, continuing: last)
        purchase.trial = trial
        purchase.appAccountToken = token ?? purchase.appAccountToken
        purchase.isOnDevice = isOnDevice
        add(purchase)
        if let place { account.subscriptions.remove(at: place) }
        if product.kind == .autoRenewable { account.subscriptions.append(Subscription(startedBy: purchase)) }
        try tell(
            product.kind != .autoRenewable ? .charged : last == nil ? .subscribed : .resubscribed,
            about: account.purchases[0])
    }

    /// The subscription that may change to `product`, and the place of its current purchase.
    private func change(to product: TestProduct) throws(Refusal) -> (subscription: Int, purchase: Int) {
        let place = try running(product.id)
        guard account.subscriptions[place].status == .active,
            let current = account.purchases.firstIndex(where: {
                $0.originalID == account.subscriptions[place].originalID
            })
        else { throw Refusal("the subscription is in billing retry; fix-billing first") }
        return (place, current)
    }

    private mutating func upgrade(to product: TestProduct, token: String?) throws(Refusal) {
        let (place, current) = try change(to: product)
        let old = account.purchases[current]
        guard old.product !== product else { throw Refusal("\(product.id) is already the current product") }
        // Level 1 is the highest.
        let isDowngrade = (product.level ?? 0) > (old.product.level ?? .max)
        guard !isDowngrade else {
            throw Refusal("\(product.id) is of a lower level than \(old.product.id); use downgrade")
        }
        account.changePurchase(at: current) { $0.isUpgraded = true }
        var purchase = Purchase(id: account.nextID, of: product, at: account.now, continuing: old)
        purchase.appAccountToken = token ?? purchase.appAccountToken
        add(purchase)
        try update(place, telling: .upgraded) {
            $0.nextProduct = product
            $0.autoRenews = true
        }
    }

    private mutating func downgrade(to product: TestProduct) throws(Refusal) {
        let (place, current) = try change(to: product)
        guard account.subscriptions[place].nextProduct !== product else {
            throw Refusal("it already renews as \(product.id)")
        }
        try update(place, telling: account.purchases[current].product === product ? .downgradeUndone : .downgraded) {
            $0.nextProduct = product
            $0.autoRenews = true
        }
    }

    private mutating func awaitRenewal(of place: Int) throws(Refusal) {
        guard account.subscriptions[place].status == .active, account.subscriptions[place].autoRenews,
            let time = due(place)
        else {
            throw Refusal("the subscription is cancelled or in billing retry, so no renewal is due")
        }
        try advance(to: time)
    }

    /// Cancelling while the store retries a payment ends the subscription at once.
    private mutating func setRenewal(of place: Int, isOn: Bool) throws(Refusal) {
        guard account.subscriptions[place].autoRenews != isOn else {
            throw Refusal("auto-renewal is already \(isOn ? "on" : "off")")
        }
        try update(place, telling: .autoRenewal(isOn: isOn)) { $0.autoRenews = isOn }
        if account.subscriptions[place].isRetrying { try end(place, for: .cancelled) }
    }

    /// With failing payments the store gives up by itself. Otherwise the customer cancels.
    private mutating func expire(_ place: Int) throws(Refusal) {
        if account.subscriptions[place].autoRenews, !billingFails { try setRenewal(of: place, isOn: false) }
        while let time = due(place) { try advance(to: max(time, account.now)) }
    }

    /// Only a refund of the current period ends a subscription.
    private mutating func refund(_ product: TestProduct?) throws(Refusal) {
        guard
            let index = account.purchases.firstIndex(where: {
                $0.refundDate == nil && (product == nil || $0.product === product)
            })
        else {
            throw Refusal("there is no purchase\(product.map { " of \($0.id)" } ?? "") to refund")
        }
        account.changePurchase(at: index) { [now = account.now] in $0.refundDate = now }
        let purchase = account.purchases[index]
        if let place = account.subscriptions.firstIndex(where: {
            !$0.isOver && account.latestPurchase(of: $0)?.id == purchase.id
        }) {
            account.subscriptions[place].status = .revoked
            account.subscriptions[place].autoRenews = false
            account.subscriptions[place].graceEnd = nil
        }
        try tell(.refunded(purchase.product), about: purchase)
    }

    private mutating func fixBilling() throws(Refusal) {
        billingFails = false
        for place in account.subscriptions.indices where account.subscriptions[place].isRetrying {
            try renew(place, telling: .recovered)
        }
        try advance(to: account.now)
    }
}
