import ReceiptFindings
import ReceiptWire

/// Looks at how often, and in which order, the production notifications of each chain came.
struct DeliveryCheck {
    /// Apple tries again so many hours after its first attempt.
    private static let hoursOfAppleRetries: [Int64] = [1, 13, 37, 85, 157]
    private static let millisecondsAroundRetry: Int64 = 15 * 60_000
    /// Fewer repeats than this are routine, whatever their share.
    private static let leastRepeatsToWarn: Int = 10

    /// The repeated ones among all notifications, by the day on which they first came.
    private var repeats: [Day?: Share] = [:]
    private var repeatsAtAppleRetryTimes: Int = 0
    /// Those that Apple sent four times or more.
    private var longUnanswered: Int = 0
    private(set) var withoutArrival: Int = 0

    private var total: Share { repeats.values.reduce(.zero, +) }

    mutating func cases(in chain: Chain) -> [Case] {
        let deliveries = chain.deliveries.filter { !$0.first.facts.contains(.sandbox) }
        guard !deliveries.isEmpty else { return [] }
        var found: [(discrepancy: Discrepancy, notification: Statement)] = []
        for delivery in deliveries {
            count(delivery)
            if delivery.count > 1 { found.append((.deliveredAgain, delivery.first)) }
        }
        for (_, ofOneSender) in deliveries.map(\.first).groupedInOrder(by: { $0.facts.contains(.relayed) }) {
            found += Self.outOfOrder(ofOneSender)
        }
        var seen: Set<[String?]> = []
        return found.compactMap { discrepancy, notification in
            guard seen.insert([discrepancy.subject.kind.id, notification.id]).inserted else { return nil }
            return chain.purchase(notification.id).map { Case(discrepancy, $0, at: notification.arrived) }
        }
    }

    private mutating func count(_ delivery: Chain.Delivery) {
        let day = delivery.first.arrived?.day
        repeats[day] = repeats[day, default: .zero] + Share(delivery.count > 1 ? 1 : 0, of: 1)
        guard let first = delivery.first.arrived else { return withoutArrival += 1 }
        guard delivery.count > 1, delivery.first.store == "apple", !delivery.first.facts.contains(.relayed) else {
            return
        }
        let retries = delivery.arrivals.count { arrival in
            Self.hoursOfAppleRetries.contains {
                abs(arrival.milliseconds - first.milliseconds - $0 * 3_600_000) <= Self.millisecondsAroundRetry
            }
        }
        if retries > 0 { repeatsAtAppleRetryTimes += 1 }
        if retries >= 3 { longUnanswered += 1 }
    }

    /// Those that came after a newer one whose effect they would undo. Those that undo a refund are first.
    private static func outOfOrder(_ notifications: [Statement]) -> [(Discrepancy, Statement)] {
        let timed = notifications.filter { $0.arrived != nil && $0.signed != nil && $0.effect != nil }
        var newest: Statement?
        var refunds: [String?: Instant] = [:]
        var (afterRefund, afterOthers) = ([Statement](), [Statement]())
        for late in timed.sorted(by: {
            ($0.arrived ?? .distantPast, $0.signed ?? .distantPast) < (
                $1.arrived ?? .distantPast, $1.signed ?? .distantPast
            )
        }) {
            let signed = late.signed ?? .distantPast
            if late.effect == .grant, refunds[late.id] ?? signed > signed {
                afterRefund.append(late)
            } else if let newest, newest.signed ?? signed > signed, late.undoes(newest) {
                afterOthers.append(late)
            }
            if late.effect == .refund { refunds[late.id] = signed }
            if signed >= newest?.signed ?? signed { newest = late }
        }
        // Google's renewals name no order, so the refund may be of another period.
        return afterRefund.map { ($0.id == nil ? .arrivedAfterNewerState : .arrivedAfterRefund, $0) }
            + afterOthers.map { (.arrivedAfterNewerState, $0) }
    }

    /// Both stores deliver at least once, so about one repeat in fifty is routine.
    var areRepeatsRoutine: Bool {
        let isOften = ([(total, 0.1)] + repeats.values.map { ($0, 0.2) }).contains { share, limit in
            share.hits >= Self.leastRepeatsToWarn && share.rate > limit
        }
        return !isOften && longUnanswered == 0
    }

    /// Whether so many late notifications are what the network alone gives.
    func isRoutine(lateCount: Int) -> Bool { lateCount * 100 <= total.trials }

    var notesOnRepeats: [String] {
        let cause =
            "For \(repeatsAtAppleRetryTimes.grouped) of them the repeats came when Apple tries again, so your endpoint did not answer in time."
        return ["That is \(total.hits.grouped) of \(total.trials.counting("notification"))."]
            + (repeatsAtAppleRetryTimes > 0 ? [cause] : [])
    }
}

extension Statement {
    /// Whether a server that takes each notification as it comes would lose what `newer` said.
    fileprivate func undoes(_ newer: Statement) -> Bool {
        switch (effect, newer.effect) {
        case (.grant, .end), (.end, .grant): true
        case (.refund, .reverseRefund), (.reverseRefund, .refund): id == newer.id
        case (.grant, .grant): expires ?? .distantPast < newer.expires ?? .distantPast
        default: false
        }
    }
}
