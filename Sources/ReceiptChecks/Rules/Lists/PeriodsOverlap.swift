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
        let periods = list.filter { $0.date != nil && $0.expiry != nil }.sorted {
            ($0.date?.milliseconds ?? 0) < ($1.date?.milliseconds ?? 0)
        }
        return periods[...].checkingRepeats(of: \.originalID) { period, earlier in
            guard let start = period.date, let end = earlier.expiry, end.isLater(than: start, by: Milliseconds.day)
            else { return .kept }
            let wasCutShort = earlier.has(.revocationDate) || earlier.flag(.isUpgraded) == true
            let isSameProduct = period.fingerprint(.productID) == earlier.fingerprint(.productID)
            return .broken(
                if: isSameProduct && !wasCutShort,
                [period[.purchaseDate], earlier[.expiresDate], period[.transactionID], period[.productID]])
        }
    }
}
