import ReceiptWire

/// Compares one row of the ledger with the store's newest word on its purchase.
struct RowComparison {
    struct Verdict {
        var discrepancies: [Discrepancy] = []
        /// The row ends later than the records say, and may know more than they do.
        var isLedgerAhead: Bool = false
        var comparedProducts: Bool = false

        var agrees: Bool { discrepancies.isEmpty && !isLedgerAhead }
    }

    /// The longest grace period of either store.
    private static let longestGraceInDays: Int = 30

    /// When the ledger was exported.
    let ledgerTime: Instant
    /// What happened after this may not be on the books yet.
    let settledUntil: Instant
    /// When the records end.
    let recordsEnd: Instant?
    /// By how much two expiries may differ.
    let toleranceInSeconds: Int
    let hasColumnForRefunds: Bool

    func isSettled(_ purchase: Purchase) -> Bool { purchase.latestTimeOfPayment ?? settledUntil <= settledUntil }

    private func isLater(_ time: Instant, than other: Instant) -> Bool {
        time > other.adding(seconds: toleranceInSeconds)
    }

    func verdict(onPayment row: LedgerRow, of purchase: Purchase, wasRenewedOnTime: Bool) -> Verdict {
        if let verdict = verdictOnRevocation(of: row, purchase) { return verdict }
        if let refund = purchase.revoked {
            // A server may take a refund by ending the row, rather than by marking it.
            let wasEnded = row.expires.map { !isLater($0, than: refund) } == true
            let wasMoved = row.expires.map { isLater(purchase.expires ?? ledgerTime, than: $0) } == true
            let isRecorded = wasEnded && (wasMoved || !hasColumnForRefunds || purchase.expires == nil)
            return Verdict(discrepancies: isRecorded || refund > settledUntil ? [] : [.refundMissing])
        }
        // A server may end an upgraded period at once, or leave it as the store does.
        var verdict = purchase.facts.contains(.upgraded) ? Verdict() : verdictOnExpiry(of: row, purchase)
        if verdict.discrepancies == [.endsLater], !wasRenewedOnTime, mayBeInUnseenGrace(row, purchase) {
            verdict = Verdict(isLedgerAhead: true)
        }
        compareProducts(of: row, purchase.products, in: &verdict)
        return verdict
    }

    func verdict(onSubscription row: LedgerRow, whoseLatestIs purchase: Purchase, in chain: Chain) -> Verdict {
        if let verdict = verdictOnRevocation(of: row, purchase) { return verdict }
        if let replaced = chain.replaced {
            let stillGrants = row.expires.map { isLater($0, than: ledgerTime) } == true
            return Verdict(discrepancies: stillGrants && replaced <= settledUntil ? [.outlivesReplacement] : [])
        }
        var verdict = verdictOnExpiry(of: row, purchase)
        if let refund = purchase.revoked {
            // A row that runs past the refunded period, or one that cannot be told from it, may be of a later payment.
            let isOfKnownPeriod =
                purchase.expires != nil || purchase.id == nil || !purchase.isSubscription && row.expires == nil
            guard verdict.discrepancies != [.endsLater], isOfKnownPeriod else { return Verdict(isLedgerAhead: true) }
            let wasEnded = row.expires.map { !isLater($0, than: refund) } == true
            return Verdict(discrepancies: wasEnded || refund > settledUntil ? [] : [.refundMissing])
        }
        if purchase.facts.contains(.upgraded)
            || (verdict.discrepancies == [.endsLater] && mayHaveUnseenPayment(after: purchase, in: chain))
        {
            return Verdict(isLedgerAhead: verdict.discrepancies == [.endsLater])
        }
        // A server may write a change of plan as soon as the customer chooses it.
        compareProducts(of: row, purchase.products + [purchase.renewsAs].compactMap(\.self), in: &verdict)
        return verdict
    }

    /// Nil if the row grants a real purchase, so that there is more to compare.
    private func verdictOnRevocation(of row: LedgerRow, _ purchase: Purchase) -> Verdict? {
        if purchase.isSandbox {
            return Verdict(discrepancies: row.isSandbox || row.revoked != nil ? [] : [.sandboxGranted])
        }
        guard let revoked = row.revoked else { return nil }
        // Without a reversal, the ledger may know of a refund that the records lack, or have its own reasons.
        guard purchase.revoked == nil, let reversal = purchase.reversal else { return Verdict() }
        return Verdict(discrepancies: revoked < reversal && reversal <= settledUntil ? [.stillRevoked] : [])
    }

    private func verdictOnExpiry(of row: LedgerRow, _ purchase: Purchase) -> Verdict {
        guard let booked = row.expires, let expires = purchase.expires else { return Verdict() }
        var earliest = min(expires, purchase.expiryOnTheBooks ?? expires)
        let latest = max(expires, purchase.expiryOnTheBooks ?? expires, purchase.endOfGrace ?? expires)
        if purchase.store == Statement.google, purchase.facts.contains(.inBillingRetry) {
            earliest = (purchase.earliestExpiry ?? earliest).adding(days: -Self.longestGraceInDays)
        }
        if isLater(earliest, than: booked) { return Verdict(discrepancies: [.endsEarlier]) }
        return Verdict(discrepancies: isLater(booked, than: latest) ? [.endsLater] : [])
    }

    private func mayBeInUnseenGrace(_ row: LedgerRow, _ purchase: Purchase) -> Bool {
        guard let expires = purchase.expires, let booked = row.expires, expires <= ledgerTime else { return false }
        let endedAsChosen = purchase.facts.contains(.willNotRenew) && !purchase.facts.contains(.inBillingRetry)
        return !endedAsChosen && purchase.endOfGrace == nil && booked <= expires.adding(days: Self.longestGraceInDays)
    }

    /// The records rule a further payment out if they reach the ledger's day, and either the period is still running
    /// or the store has spoken of it since it ended.
    private func mayHaveUnseenPayment(after purchase: Purchase, in chain: Chain) -> Bool {
        guard let expires = purchase.expires, let recordsEnd, recordsEnd >= settledUntil else { return true }
        let isRunning = isLater(expires, than: ledgerTime)
        let wasHeardAfterEnd = purchase.lastHeard.map { $0 >= expires } == true
        // Google's notifications of later payments do not say which order they are of.
        let hasLaterNews = chain.purchase(nil)?.lastHeard.map { isLater($0, than: purchase.lastHeard ?? $0) } == true
        return hasLaterNews || !(isRunning || (wasHeardAfterEnd && purchase.facts.contains(.willNotRenew)))
    }

    /// A row may leave the base plan out, or have nothing else.
    private func compareProducts(of row: LedgerRow, _ products: [String], in verdict: inout Verdict) {
        guard let booked = row.product, !products.isEmpty else { return }
        verdict.comparedProducts = true
        let isSame = products.contains { product in
            let hasPlan = product.utf8.contains(.colon)
            return product == booked
                || (hasPlan ? product.split(separator: ":").contains(booked[...]) : booked.productID == product)
        }
        if !isSame { verdict.discrepancies.append(.otherProduct) }
    }
}
