import ReceiptConfig
import ReceiptMint
import ReceiptWire

/// The App Store's side of one account, on a virtual clock. This file has what the store does as time passes.
package struct Simulation: Sendable {
    /// Something that the store tells a server of, with the account as it then was.
    package struct Event: Sendable {
        package let notificationType: NotificationType
        package let customer: Customer
        let serial: Int
    }

    /// Why a step cannot be taken.
    struct Refusal: Error {
        let cause: String

        init(_ cause: String) { self.cause = cause }
    }

    /// Each event keeps the whole account, so their cost grows with the square of their number.
    static let mostEvents: Int = 500
    private static let daysOfRetry: Int = 60
    private static let daysOfWeeklyGrace: Int = 6

    package internal(set) var account: Account
    /// Since they were last taken, oldest first.
    package private(set) var events: [Event] = []
    let products: [TestProduct]
    var billingFails: Bool = false
    private let gracePeriod: Period?
    private var eventCount: Int = 0
    private var lastSigned: Instant?
    /// When each subscription's run of equal periods began, and their number, so that the 31st survives a February.
    private var cycles: [Int: (start: Instant, count: Int)] = [:]

    init(_ account: Account, products: [TestProduct], gracePeriod: Period?) {
        self.account = account
        self.products = products
        self.gracePeriod = gracePeriod
    }

    mutating func play(_ steps: [Step]) throws(TreeError) {
        for step in steps {
            do throws(Refusal) {
                switch step.action {
                case .wait(let pause): try advance(to: pause.end(from: account.now))
                case .customer(let customerAction, let product, let trial, let token):
                    try perform(customerAction, on: product, trial: trial, token: token)
                }
            } catch {
                throw TreeError(line: step.line, error.cause)
            }
        }
    }

    mutating func takeEvents() -> [Event] { exchange(&events, with: []) }

    mutating func advance(to end: Instant) throws(Refusal) {
        guard end >= account.now else {
            throw Refusal("the clock is already at \(account.now.toTheSecond), and cannot go back")
        }
        guard TestCertificate.canSign(at: end) else { throw Refusal(TestCertificate.validityRule) }
        while let (time, place) = account.subscriptions.indices.compactMap({ place in due(place).map { ($0, place) } })
            .min(by: <), time <= end
        {
            account.now = max(account.now, time)
            try reachDeadline(of: place)
        }
        account.now = end
    }

    /// When the subscription at `place` next changes by itself.
    func due(_ place: Int) -> Instant? {
        let subscription = account.subscriptions[place]
        let expiry = account.latestPurchase(of: subscription)?.expiry
        return switch subscription.status {
        case .active: expiry
        case .gracePeriod: subscription.graceEnd
        case .billingRetry: expiry?.adding(days: Self.daysOfRetry)
        case .expired, .revoked: nil
        }
    }

    private mutating func reachDeadline(of place: Int) throws(Refusal) {
        let subscription = account.subscriptions[place]
        if subscription.status == .gracePeriod {
            try update(place, telling: .graceEnded) { $0.status = .billingRetry }
        } else if subscription.status == .billingRetry || !subscription.autoRenews {
            try end(place, for: subscription.expirationIntent ?? .cancelled)
        } else if billingFails {
            let graceEnd = graceEnd(for: subscription.nextProduct)
            try update(place, telling: .failedToRenew(hasGrace: graceEnd != nil)) {
                $0.status = graceEnd == nil ? .billingRetry : .gracePeriod
                $0.expirationIntent = .billingError
                $0.graceEnd = graceEnd
            }
        } else {
            try renew(place, telling: .renewed)
        }
    }

    private func graceEnd(for product: TestProduct) -> Instant? {
        guard let end = gracePeriod.map({ account.now.adding($0) }) else { return nil }
        return product.period?.isSame(as: .week) == true
            ? min(end, account.now.adding(days: Self.daysOfWeeklyGrace)) : end
    }

    mutating func end(_ place: Int, for expirationIntent: Subscription.ExpirationIntent) throws(Refusal) {
        try update(place, telling: .expired(expirationIntent)) {
            $0.status = .expired
            $0.autoRenews = false
            $0.expirationIntent = expirationIntent
            $0.graceEnd = nil
        }
    }

    /// A payment within the grace period keeps the billing day. A later one starts a new cycle.
    mutating func renew(_ place: Int, telling notificationType: NotificationType) throws(Refusal) {
        let subscription = account.subscriptions[place]
        guard let last = account.latestPurchase(of: subscription) else { return }
        let start = subscription.status == .billingRetry ? account.now : last.expiry ?? account.now
        var purchase = Purchase(id: account.nextID, of: subscription.nextProduct, at: start, continuing: last)
        purchase.isRenewal = true
        purchase.isOnDevice = last.isOnDevice
        add(purchase, isSameCycle: last.trial == nil && last.product === purchase.product && last.expiry == start)
        try update(place, telling: notificationType) {
            $0.status = .active
            $0.expirationIntent = nil
            $0.graceEnd = nil
        }
    }

    /// Gives the purchase its expiry, if it has one.
    mutating func add(_ new: Purchase, isSameCycle: Bool = false) {
        var purchase = new
        if let period = purchase.trial ?? purchase.product.period {
            let cycle = (isSameCycle ? cycles[purchase.originalID] : nil) ?? (purchase.date, 0)
            cycles[purchase.originalID] = (cycle.start, cycle.count + 1)
            purchase.expiry = cycle.start.adding(period, times: cycle.count + 1)
        }
        account.purchases.insert(purchase, at: 0)
        account.changePurchase(at: 0) { _ in }
    }

    mutating func update(
        _ place: Int, telling notificationType: NotificationType, _ change: (inout Subscription) -> Void
    ) throws(Refusal) {
        change(&account.subscriptions[place])
        if let latest = account.latestPurchase(of: account.subscriptions[place]) {
            try tell(notificationType, about: latest)
        }
    }

    mutating func tell(_ notificationType: NotificationType, about purchase: Purchase) throws(Refusal) {
        guard eventCount < Self.mostEvents else {
            throw Refusal("this step goes over the limit of \(Self.mostEvents) notifications; shorten the scenario")
        }
        // Servers order notifications by their signing times, so those of one moment are a millisecond apart.
        var told = account
        told.now = max(account.now, lastSigned.map { Instant(milliseconds: $0.milliseconds + 1) } ?? account.now)
        lastSigned = told.now
        events.append(
            Event(notificationType: notificationType, customer: Customer(told, purchase: purchase), serial: eventCount))
        eventCount += 1
    }
}

extension Simulation.Event {
    /// The family and payload of its notification. Nil where version 1 has none.
    func notification(inVersion1: Bool) -> (family: String, payload: JSON)? {
        guard inVersion1 else {
            return (FamilyName.notificationV2, customer.notification(of: notificationType, serial: serial))
        }
        return notificationType.legacyType.map { (FamilyName.notificationV1, customer.notificationV1(type: $0)) }
    }
}
