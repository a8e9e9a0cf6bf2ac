import ReceiptWire

/// Holds the production records of each chain against each other.
struct RecordCheck {
    private static let secondsToAcknowledge: Int64 = 3 * 86_400
    /// A prepaid plan that is shorter must be acknowledged within half its length.
    private static let secondsOfShortPlan: Int64 = 7 * 86_400

    /// Purchases of which the last word is that they are unacknowledged, and came too early to tell.
    private(set) var acknowledgementsUnknown: Int = 0
    private(set) var hasUsers: Bool = false

    mutating func cases(in chain: Chain) -> [Case] {
        var cases: [Case] = []
        var periods: Set<String> = []
        for purchase in chain.payments where !purchase.isSandbox {
            hasUsers = hasUsers || purchase.user != nil
            cases += purchase.conflicts.sorted { $0.rawValue < $1.rawValue }.map { Case($0, purchase) }
            if chain.purchases.count > 1, let period = purchase.webOrderID, !purchase.facts.contains(.shared),
                !periods.insert(period).inserted
            {
                cases.append(Case(.twoIDsForOnePeriod, purchase))
            }
            if purchase.claimants.count > 1, !purchase.facts.contains(.shared) {
                var replay = Case(purchase.claimants.count > 2 ? .claimedByMany : .claimedByTwo, purchase)
                replay.users = purchase.claimants.sorted()
                cases.append(replay)
            }
            if let time = timeOfLateAcknowledgement(of: purchase) {
                cases.append(Case(.unacknowledged, purchase, at: time))
            }
        }
        return cases
    }

    /// A server asks Google before it acknowledges, so only an answer from the last third of the time is a sign.
    private mutating func timeOfLateAcknowledgement(of purchase: Purchase) -> Instant? {
        let facts = purchase.facts
        guard facts.contains([.unacknowledged, .granted]), !facts.contains(.acknowledged), !purchase.isPlayRenewal
        else {
            return nil
        }
        guard let seen = purchase.lastSeenUnacknowledged,
            let start = later(purchase.purchased, purchase.lastSeenPending)
        else {
            acknowledgementsUnknown += 1
            return nil
        }
        let length = purchase.expires.map { ($0.milliseconds - start.milliseconds) / 1000 } ?? .max
        let allowed =
            facts.contains(.prepaid) && length < Self.secondsOfShortPlan ? length / 2 : Self.secondsToAcknowledge
        if (seen.milliseconds - start.milliseconds) / 1000 >= allowed * 2 / 3 { return seen }
        acknowledgementsUnknown += 1
        return nil
    }
}
