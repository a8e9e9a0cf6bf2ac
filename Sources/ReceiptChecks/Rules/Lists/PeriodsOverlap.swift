import ReceiptWire

enum PeriodsOverlap: ListRule {
    static let info: RuleInfo = RuleInfo(
        id: "periods-overlap", strength: .firm,
        statement: "Two periods of one product and subscription do not overlap.",
        breach: "A period begins long before the one before it ends.",
        consequence: "A server that adds periods up would grant too much, and the customer may have paid twice.",
        source: "Held by all 34 pairs of periods of production in the sample. A gap between periods is no fault.",
        tolerance: "A day. A period that was refunded or upgraded may overlap the next.",
        scope: .apple.only(in: .production).since(year: 2015),
        keptBy: [
            .init(
                "An upgrade leaves the old expiry standing.",
                mint: "apple.server-api --set 'signedTransactions[1].productId=pro.yearly' --set "
                    + "'signedTransactions[1].purchaseDate=2026-11-05'")
        ],
        brokenBy: [
            .init(
                "A renewal begins two weeks early.",
                mint: "apple.server-api --set 'signedTransactions[1].purchaseDate=2026-11-05'")
        ])

    static func check(list: ArraySlice<Purchase>) -> Outcome {
        guard !isInSequence(list) else { return .kept }
        let periods = list.filter { $0.date != nil && $0.expiry != nil }.sorted {
            ($0.date?.milliseconds ?? 0) < ($1.date?.milliseconds ?? 0)
        }
        return periods[...].checkingRepeats(of: \.originalID) { period, earlier in
            guard let start = period.date, let end = earlier.expiry, end.isLater(than: start, by: Milliseconds.day)
            else { return .kept }
            // Of two that begin together, either may be the earlier.
            let wasCutShort = isCutShort(earlier) || (start == earlier.date && isCutShort(period))
            let isSameProduct = period.facts.productID == earlier.facts.productID
            return .broken(
                if: isSameProduct && !wasCutShort,
                [period[.purchaseDate], earlier[.expiresDate], period[.transactionID], period[.productID]])
        }
    }

    private static func isCutShort(_ period: Purchase) -> Bool {
        period.has(.revocationDate) || period.flag(.isUpgraded) == true
    }

    /// Whether each period ends before the next in the list begins, or the other way round. Most lists need no sorting.
    private static func isInSequence(_ list: ArraySlice<Purchase>) -> Bool {
        var previous: (start: Instant, end: Instant)?
        var rises = true
        var falls = true
        for place in list.indices {
            guard let start = list[place].date, let end = list[place].expiry else { continue }
            if let previous {
                rises = rises && previous.start < start && !previous.end.isLater(than: start, by: Milliseconds.day)
                falls = falls && start < previous.start && !end.isLater(than: previous.start, by: Milliseconds.day)
            }
            previous = (start, end)
        }
        return rises || falls
    }
}
