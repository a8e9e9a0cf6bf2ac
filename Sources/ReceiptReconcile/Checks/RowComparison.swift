import ReceiptWire

/// Compares one row of the ledger with the store's newest word on its purchase.
struct RowComparison {
    struct Verdict {
        var discrepancies: [Discrepancy] = []
        /// Why some of the row could not be compared.
        var gap: LedgerGap?
        var comparedProducts: Bool = false

        static let agrees: Verdict = Verdict()

        static func differs(_ discrepancy: Discrepancy, if isSo: Bool = true) -> Verdict {
            Verdict(discrepancies: isSo ? [discrepancy] : [])
        }

        static func unjudged(_ gap: LedgerGap) -> Verdict { Verdict(gap: gap) }

        var isAgreement: Bool { discrepancies.isEmpty && gap == nil }
        var endsLater: Bool { discrepancies == [.endsLater] }
    }

    /// How a period came to its end before its expiry, or went on without a break.
    enum Sequel {
        case unknown, renewedOnTime, upgraded
        /// By a newer Play subscription.
        case replaced(Instant)
        /// Google's notification of it names no order.
        case revoked(Instant)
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
    let fields: Set<LedgerField>

    func isSettled(_ purchase: Purchase) -> Bool { purchase.latestTimeOfPayment ?? settledUntil <= settledUntil }

    func isLater(_ time: Instant, than other: Instant) -> Bool {
        time > other.adding(seconds: toleranceInSeconds)
    }

    private func ends(_ row: LedgerRow, by time: Instant) -> Bool {
        row.expires.map { !isLater($0, than: time) } == true
    }

    func verdict(onPayment row: LedgerRow, of purchase: Purchase, sequel: Sequel) -> Verdict {
        if let verdict = verdictOnEarlyEnd(of: row, purchase, sequel: sequel) { return verdict }
        if let refund = purchase.revoked {
            // A server may take a refund by ending the row, rather than by marking it.
            let wasEnded = ends(row, by: refund)
            let wasMoved = row.expires.map { isLater(purchase.expires ?? ledgerTime, than: $0) } == true
            let isRecorded = wasEnded && (wasMoved || !fields.contains(.revokedAt) || purchase.expires == nil)
            return .differs(.refundMissing, if: !isRecorded && refund <= settledUntil)
        }
        var verdict = verdictOnExpiry(of: row, purchase)
        switch sequel {
        // A server may end an upgraded period at once, or leave it as the store does.
        case .upgraded: verdict = .agrees
        case .unknown where verdict.endsLater && mayBeInUnseenGrace(row, purchase): verdict = .unjudged(.ledgerIsAhead)
        default: break
        }
        compareProducts(of: row, purchase.products, in: &verdict)
        return verdict
    }

    func verdict(onSubscription row: LedgerRow, whoseLatestIs purchase: Purchase, sequel: Sequel, in chain: Chain)
        -> Verdict
    {
        if let verdict = verdictOnEarlyEnd(of: row, purchase, sequel: sequel) { return verdict }
        var verdict = verdictOnExpiry(of: row, purchase)
        if let refund = purchase.revoked {
            // A row that runs past the refunded period, or one that cannot be told from it, may be of a later payment.
            let isOfKnownPeriod =
                purchase.expires != nil || purchase.id == nil || !purchase.isSubscription && row.expires == nil
            guard !verdict.endsLater, isOfKnownPeriod else { return .unjudged(.ledgerIsAhead) }
            let wasEnded = ends(row, by: refund)
            return .differs(.refundMissing, if: !wasEnded && refund <= settledUntil)
        }
        if case .upgraded = sequel { return verdict.endsLater ? .unjudged(.ledgerIsAhead) : .agrees }
        if verdict.endsLater, mayHaveUnseenPayment(after: purchase, in: chain) { return .unjudged(.ledgerIsAhead) }
        // A server may write a change of plan as soon as the customer chooses it.
        compareProducts(of: row, purchase.products + [purchase.renewsAs].compactMap(\.self), in: &verdict)
        return verdict
    }

    /// Nil if the row grants a real purchase that the store has not cut short, so that there is more to compare.
    private func verdictOnEarlyEnd(of row: LedgerRow, _ purchase: Purchase, sequel: Sequel) -> Verdict? {
        if purchase.isSandbox { return .differs(.sandboxGranted, if: !row.isSandbox && row.revoked == nil) }
        if let revoked = row.revoked { return verdict(onRowRevokedAt: revoked, purchase, sequel: sequel) }
        switch sequel {
        case .replaced(let time):
            let stillGrants = row.expires.map { isLater($0, than: ledgerTime) } == true
            return .differs(.outlivesReplacement, if: stillGrants && time <= settledUntil)
        case .revoked(let time):
            guard let booked = row.expires else { return nil }
            return .differs(.refundMissing, if: isLater(booked, than: time) && time <= settledUntil)
        case .unknown, .renewedOnTime, .upgraded:
            return nil
        }
    }

    private func verdict(onRowRevokedAt revoked: Instant, _ purchase: Purchase, sequel: Sequel) -> Verdict {
        guard purchase.revoked == nil else { return .agrees }
        if let reversal = purchase.reversal {
            return .differs(.stillRevoked, if: revoked < reversal && reversal <= settledUntil)
        }
        // A row that only says "revoked" has no time to compare.
        if revoked != .distantPast, let paid = purchase.purchased, isLater(paid, than: revoked) {
            return .differs(.paidAfterRevocation, if: isSettled(purchase) && purchase.wasPaidFor)
        }
        // The ledger may know of a refund that the records lack, or have its own reasons.
        guard case .unknown = sequel else { return .agrees }
        let wasOver = purchase.expires.map { !isLater($0, than: revoked) } == true
        return wasOver ? .agrees : .unjudged(.revokedOnlyInLedger)
    }

    private func verdictOnExpiry(of row: LedgerRow, _ purchase: Purchase) -> Verdict {
        guard let expires = purchase.expires, fields.contains(.expiresAt) else { return .agrees }
        guard let booked = row.expires else { return .unjudged(.withoutExpiry) }
        let stated = [expires] + purchase.otherPossibleExpiries
        var earliest = stated.min() ?? expires
        let latest = max(stated.max() ?? expires, purchase.endOfGrace ?? expires)
        if purchase.store == Statement.google, purchase.facts.contains(.inBillingRetry) {
            earliest = (purchase.earliestExpiry ?? earliest).adding(days: -Self.longestGraceInDays)
        }
        if isLater(earliest, than: booked) { return .differs(.endsEarlier) }
        return .differs(.endsLater, if: isLater(booked, than: latest))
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
