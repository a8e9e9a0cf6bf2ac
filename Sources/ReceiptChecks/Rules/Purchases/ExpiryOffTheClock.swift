import ReceiptWire

enum ExpiryOffTheClock: PurchaseRule {
    static let info: RuleInfo = RuleInfo(
        id: "expiry-off-the-clock", strength: .loose,
        statement: "A period expires at the same Pacific time of day at which it began.",
        breach: "The expiry is at another time of day than the purchase.",
        consequence: "A server would end access early or late.",
        source: "Held by all 44 periods of production in the sample. In UTC, 8 of them are an hour off. "
            + "Extensions may break it, and the sandbox's periods last minutes.",
        scope: .apple.only(in: .production),
        keptBy: [
            .init(
                "A period across a change of the clocks.",
                mint: "apple.transaction --set purchaseDate=2026-10-20T07:00:00Z --set "
                    + "originalPurchaseDate=2026-10-20T07:00:00Z --set expiresDate=2026-11-20T08:00:00Z")
        ],
        brokenBy: [.init("It ends an hour early.", mint: "apple.transaction --set expiresDate=2026-12-19T23:00:00Z")])

    static func check(_ purchase: Purchase) -> Outcome {
        guard let start = purchase.date.flatMap(timeOfDay), let end = purchase.expiry.flatMap(timeOfDay) else {
            return .notApplicable
        }
        return .broken(if: start != end, [purchase[.expiresDate], purchase[.purchaseDate]])
    }

    /// In seconds since midnight.
    private static func timeOfDay(_ moment: Instant) -> Int64? {
        PacificTime.secondsFromGMT(at: moment).map { (moment.wholeSeconds + Int64($0)) % 86_400 }
    }
}
