import ReceiptFindings
import ReceiptProfile

/// Notifications that come again, and purchases that several users hand in. Each is the difference of two counts.
extension Detector {
    func repeatedDeliveries(in flow: Observations.Flow) -> Change? {
        let days = sums(in: flow, startingWith: Deliveries()) { $0.formUnion($1.deliveries) }.mapValues { deliveries in
            let distinct = deliveries.notifications.estimate
            return Share(
                min(distinct, Self.beyondDoubt(deliveries.repeats, error: DistinctCount.error(at: distinct))),
                of: distinct)
        }
        guard let (measure, step) = step(in: [measure("that came again", of: flow, days)], by: .gain) else {
            return nil
        }
        let cause =
            "The repeats come about an hour later, which is when Apple tries again. So your endpoint did not answer in time."
        return Change(
            subject: Finding.Subject(.deliveryRepeated, family: flow.family),
            message: "Notifications come more than once: the share that was repeated rose \(step.span).",
            notes: comeAtAppleRetryTime(flow, in: step.slots) ? [cause] : [], measure: measure, step: step, rule: .gain)
    }

    func replays(in flow: Observations.Flow) -> Change? {
        let days = sums(in: flow, startingWith: Claims()) { $0.formUnion($1.claims) }.mapValues { claims in
            let (pairs, purchases) = (claims.pairs.estimate, claims.purchases.estimate)
            let error = DistinctCount.error(at: pairs) + DistinctCount.error(at: purchases)
            return Share(Self.beyondDoubt(pairs - purchases, error: error / 2.squareRoot()), of: pairs)
        }
        guard let (measure, step) = step(in: [measure("with another user's purchase", of: flow, days)], by: .gain)
        else { return nil }
        var change = Change(
            subject: Finding.Subject(.replayed, family: flow.family),
            message:
                "Purchases are handed in by several users: the share of users with another user's purchase rose \(step.span).",
            measure: measure, step: step, rule: .gain)
        change.customers = step.after.hits
        return change
    }

    /// A difference that the registers' own error could give is none.
    private static func beyondDoubt(_ difference: Int, error: Double) -> Int {
        Double(difference) > 4 * error + 1 ? difference : 0
    }

    private func sums<Sum>(in flow: Observations.Flow, startingWith zero: Sum, _ add: (inout Sum, Cell) -> Void)
        -> [Int: Sum]
    {
        (observations.flows[flow] ?? []).reduce(into: [:]) { add(&$0[$1.slot, default: zero], $1.cell) }
    }

    private func measure(_ name: String, of flow: Observations.Flow, _ shares: [Int: Share]) -> Measure {
        Measure(
            name, of: flow, slotCount: observations.days.count,
            hits: shares.filter { $0.value.hits > 0 }.map { Series.Entry(slot: $0, count: $1.hits) },
            misses: shares.filter { $0.value.misses > 0 }.map { Series.Entry(slot: $0, count: $1.misses) })
    }
}
