import ReceiptWire

/// All that the records say of one payment, or of one Play token whose orders are not known.
///
/// It is a class because each check would otherwise copy all of it.
final class Purchase {
    /// A value, and when the store said it.
    private struct Dated<Value> {
        let value: Value
        let time: Instant?

        /// Of two that were said at once, the later to be read wins.
        static func update(_ newest: inout Dated?, to value: Value?, at time: Instant?) {
            guard let value, newest.map({ $0.time ?? .distantPast <= time ?? .distantPast }) ?? true else { return }
            newest = Dated(value: value, time: time)
        }
    }

    let store: String
    let id: String?
    let locator: Locator
    private(set) var originalID: String?
    private(set) var token: String?
    private(set) var webOrderID: String?
    private(set) var account: String?
    /// The first user whose row holds it.
    private(set) var user: String?
    /// Those who handed it in. The user of a notification's row is only whom the server took it to be of.
    private(set) var claimants: Set<String> = []
    /// What any record says.
    private(set) var facts: Statement.Facts = []
    private(set) var isKnownInProduction: Bool = false
    /// A Play order may be of several.
    private(set) var products: [String] = []
    private(set) var renewsAs: String?
    private(set) var currency: String?
    private var pricesByProduct: [(product: String?, milliunits: Int64)] = []
    /// For a Play subscription, when its first period began.
    private(set) var purchased: Instant?
    private(set) var firstHeard: Instant?
    private(set) var lastHeard: Instant?
    private(set) var conflicts: Set<Discrepancy> = []

    private var newestExpiry: Dated<Instant>?
    private var settledExpiry: Dated<Instant>?
    private(set) var earliestExpiry: Instant?
    private var latestExpiry: Instant?
    private(set) var endOfGrace: Instant?
    private var newestRevocation: Dated<Instant?>?
    private(set) var reversal: Instant?
    /// The last notification of a sale or a renewal.
    private(set) var lastAnnounced: Instant?
    private var firstSeenCancelled: Instant?
    private(set) var isKnownOnlyInBillingRetry: Bool = true
    private(set) var lastSeenPending: Instant?
    private(set) var lastSeenUnacknowledged: Instant?

    /// Apple's older receipts give times to the second.
    private static let millisecondsOfRounding: Int64 = 1000

    /// No real order has more, and each is compared with all the others.
    private static let mostProducts: Int = 64

    init(first statement: Statement) {
        store = statement.store
        id = statement.id
        locator = statement.locator
    }

    /// What the store said after `settledUntil` may not be on the books yet.
    func add(_ statement: Statement, settledUntil: Instant) {
        let isRelayed = statement.facts.contains(.relayed)
        if !isRelayed { noteConflicts(with: statement) }
        facts.formUnion(statement.facts)
        isKnownInProduction = isKnownInProduction || !statement.facts.contains(.sandbox)
        originalID = originalID ?? statement.originalID
        token = token ?? statement.token
        webOrderID = webOrderID ?? statement.webOrderID
        account = account ?? statement.account
        user = user ?? statement.user
        purchased = purchased ?? statement.purchased
        renewsAs = statement.renewsAs ?? renewsAs
        if let user = statement.user, statement.notificationType == nil { claimants.insert(user) }
        if let product = statement.product, products.count < (isRelayed ? 1 : Self.mostProducts),
            !products.contains(product)
        {
            products.append(product)
        }
        addPrice(of: statement)
        addState(of: statement, settledUntil: settledUntil)
    }

    /// Google's documents date one order differently, and an order may have several products.
    private func noteConflicts(with statement: Statement) {
        guard store != Statement.google else { return }
        if let originalID, originalID != statement.originalID ?? originalID { conflicts.insert(.twoOriginalIDs) }
        if let first = products.first, first != statement.product ?? first { conflicts.insert(.twoProducts) }
        if let purchased, let other = statement.purchased,
            abs(purchased.milliseconds - other.milliseconds) > Self.millisecondsOfRounding
        {
            conflicts.insert(.twoPurchaseDates)
        }
    }

    /// The first price counts, since Google's later answers state that of the next renewal.
    private func addPrice(of statement: Statement) {
        guard let milliunits = statement.milliunits, let code = statement.currency, code == currency ?? code else {
            return
        }
        let isOfFurtherProduct =
            store == Statement.google && statement.product != nil && pricesByProduct.count < Self.mostProducts
            && pricesByProduct.allSatisfy { $0.product != nil && $0.product?.productID != statement.product?.productID }
        guard pricesByProduct.isEmpty || isOfFurtherProduct else { return }
        currency = code
        pricesByProduct.append((statement.product, milliunits))
    }

    private func addState(of statement: Statement, settledUntil: Instant) {
        let time = statement.time
        firstHeard = earlier(firstHeard, time)
        lastHeard = later(lastHeard, time)
        Dated.update(&newestExpiry, to: statement.expires, at: time)
        if later(time, statement.arrived) ?? settledUntil <= settledUntil {
            Dated.update(&settledExpiry, to: statement.expires, at: time)
        }
        earliestExpiry = earlier(earliestExpiry, statement.expires)
        latestExpiry = later(latestExpiry, statement.expires)
        endOfGrace = later(endOfGrace, statement.graceEnds)
        if !statement.facts.contains(.inBillingRetry) { isKnownOnlyInBillingRetry = false }
        if statement.facts.contains(.cancelled) {
            firstSeenCancelled = earlier(firstSeenCancelled, time ?? statement.purchased)
        }
        // Google moves the expiry itself during a grace period.
        if statement.facts.contains(.inBillingRetry) { endOfGrace = later(endOfGrace, statement.expires) }
        // Google reverses no refund, and most of its documents do not tell of one.
        // RevenueCat tells of a refund, and of its reversal, only once.
        let wouldTell =
            statement.facts.contains(.relayed) ? statement.effect == .reverseRefund : store != Statement.google
        if statement.revoked != nil || (wouldTell && time != newestRevocation?.time) {
            Dated.update(&newestRevocation, to: .some(statement.revoked), at: time)
        }
        if statement.effect == .grant { lastAnnounced = later(lastAnnounced, time) }
        if statement.effect == .reverseRefund { reversal = later(reversal, time) }
        if statement.facts.contains(.pending) {
            lastSeenPending = later(lastSeenPending, time)
        } else if statement.facts.contains(.unacknowledged) {
            lastSeenUnacknowledged = later(lastSeenUnacknowledged, time)
        }
    }

    var expires: Instant? { newestExpiry?.value }
    /// What else the books may rightly have: the word before one that has only just come, or any of several undated ones.
    var otherPossibleExpiries: [Instant] {
        (lastHeard == nil ? [earliestExpiry, latestExpiry] : [settledExpiry?.value]).compactMap(\.self)
    }

    var revoked: Instant? {
        // Apple's older formats give an upgraded period a date of cancellation, which is no refund.
        guard !facts.contains(.upgraded) else { return nil }
        // Google's answers show the refund of a one-time product only as its being cancelled.
        let wasTakenBack = facts.contains(.granted) && !isSubscription
        return newestRevocation?.value ?? (wasTakenBack ? firstSeenCancelled : nil)
    }

    /// Whether a customer's money was taken for this very id.
    var wasPaidFor: Bool { isOwnPurchase && !facts.contains(.free) }

    /// Whether the customer bought it under this very id, at whatever price.
    var isOwnPurchase: Bool {
        // Before StoreKit 2, a restore gave a purchase a new id.
        let isRestored = !isSubscription && id != originalID
        // Google ends a subscription whose first payment fails before it begins.
        let neverBegan = latestExpiry.map { $0 < purchased ?? $0 } == true
        return !isSandbox && !isRestored && !neverBegan && !facts.contains(.shared)
    }

    /// Most of Google's documents do not say that they are of a test, so for Google one word is enough.
    var isSandbox: Bool { store == Statement.google ? facts.contains(.sandbox) : !isKnownInProduction }
    var isSubscription: Bool { facts.contains(.subscription) }
    var isPlayRenewal: Bool { store == Statement.google && id != originalID }

    var milliunits: Int64? {
        let sum = pricesByProduct.reduce(Int64(0)) { $0 &+ $1.milliunits }
        return pricesByProduct.isEmpty ? nil : facts.isDisjoint(with: [.free, .shared]) ? sum : 0
    }

    /// The latest that it can have been paid at. A Play subscription's answer dates only its first period.
    var latestTimeOfPayment: Instant? {
        guard store == Statement.google, isSubscription else { return later(purchased, lastSeenPending) ?? firstHeard }
        return earlier(later(firstHeard, lastSeenPending), expires) ?? purchased
    }

    /// The day under which findings count it.
    var day: Day? { latestTimeOfPayment?.day }
}

extension Instant {
    static let distantPast: Instant = Day(number: 0).start
}

extension String {
    /// A product's name without its base plan.
    var productID: Substring { prefix { $0 != ":" } }
}
