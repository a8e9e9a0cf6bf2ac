import ReceiptFindings
import ReceiptWire

/// Holds each chain against its rows of the ledger.
struct LedgerCheck {
    let traits: LedgerTraits
    let comparison: RowComparison
    /// When the records begin.
    let recordsStart: Instant?

    private(set) var coverage: LedgerCoverage = LedgerCoverage()
    private(set) var gapCounts: [LedgerGap: Int] = [:]
    private(set) var rowsWithoutRecord: Int = 0
    /// The rows with another product, among those that were compared.
    private(set) var otherProducts: Share = .zero
    /// When the newest purchase that the ledger has was paid.
    private(set) var newestRecorded: Instant?

    init(traits: LedgerTraits, comparison: RowComparison, recordsStart: Instant?) {
        self.traits = traits
        self.comparison = comparison
        self.recordsStart = recordsStart
    }

    mutating func cases(in chain: Chain) -> [Case] {
        let payments = Payments(of: chain)
        guard !payments.all.isEmpty else {
            rowsWithoutRecord += chain.purchases.isEmpty ? chain.rows.count : 0
            return []
        }
        let (ofSubscription, ofPayments) = rows(of: chain, with: payments)
        if let row = ofSubscription, ofPayments.isEmpty { return cases(of: payments, in: chain, withOneRow: row) }
        rowsWithoutRecord += ofPayments.keys.count { chain.purchase($0) == nil }
        return cases(of: payments, in: chain, withRows: ofPayments)
    }

    /// A row is of the whole subscription if it has no transaction id, or has a Play token in its place.
    private func rows(of chain: Chain, with payments: Payments) -> (
        ofSubscription: LedgerRow?, ofPayments: [String: LedgerRow]
    ) {
        if chain.rows.count == 1, wasMovedOn(chain.rows[0], by: payments) { return (chain.rows[0], [:]) }
        let tokens = Set(chain.purchases.compactMap(\.token))
        var ofSubscription: LedgerRow?
        var ofPayments: [String: LedgerRow] = [:]
        for row in chain.rows {
            let standsForLatest = traits.keepsOnlyLatestPayment && (row.originalID ?? row.token) != nil
            if let id = row.id, !standsForLatest, !tokens.contains(id) {
                ofPayments[id] = row.merged(with: ofPayments[id])
            } else {
                ofSubscription = row.merged(with: ofSubscription)
            }
        }
        return (ofSubscription, ofPayments)
    }

    /// Whether the row has kept the id of the first payment, and has taken the expiry of a later one.
    private func wasMovedOn(_ row: LedgerRow, by payments: Payments) -> Bool {
        guard let id = row.id, let booked = row.expires, payments.all.last?.id != id else { return false }
        let matching = payments.all.filter { purchase in
            purchase.expires.map { !comparison.isLater($0, than: booked) && !comparison.isLater(booked, than: $0) }
                == true
        }
        return !matching.isEmpty && matching.allSatisfy { $0.originalID == id && $0.id != id }
    }

    private mutating func cases(of payments: Payments, in chain: Chain, withOneRow row: LedgerRow) -> [Case] {
        let settled = payments.all.lastIndex(where: comparison.isSettled) ?? 0
        note(payments.all[settled], paidAt: payments.earliestTime(ofPayment: settled), isInLedger: true)
        let verdicts = payments.all.indices[settled...].map { place in
            comparison.verdict(
                onSubscription: row, whoseLatestIs: payments.all[place],
                sequel: payments.sequel(to: place, by: comparison), in: chain)
        }
        // The row may have either the last settled payment or one of those that have only just been made.
        return cases(from: verdicts.first(where: \.isAgreement) ?? verdicts[0], on: payments.all[settled], row: row)
    }

    private mutating func cases(of payments: Payments, in chain: Chain, withRows rows: [String: LedgerRow]) -> [Case] {
        var cases: [Case] = []
        // A period with two ids is on the books under either, and is missing only once.
        var recordedPeriods: [String: (purchase: Purchase, row: LedgerRow)] = [:]
        for purchase in payments.all where payments.all.count > 1 {
            guard let period = purchase.webOrderID, let row = purchase.id.flatMap({ rows[$0] }) else { continue }
            recordedPeriods[period] = (purchase, row)
        }
        var periods = Set(recordedPeriods.keys)
        var followsRecorded = false
        for (place, purchase) in payments.all.enumerated() {
            let paid = payments.earliestTime(ofPayment: place)
            let sequel = payments.sequel(to: place, by: comparison)
            if let row = purchase.id.flatMap({ rows[$0] }) {
                followsRecorded = true
                note(purchase, paidAt: paid, isInLedger: true)
                coverage.noteRowForPayment(of: purchase.store)
                cases += self.cases(comparing: row, with: purchase, sequel: sequel)
            } else if purchase.revoked != nil {
                // The row of the period's other id must take this refund.
                guard let (twin, row) = purchase.webOrderID.flatMap({ recordedPeriods[$0] }), twin.revoked == nil
                else { continue }
                cases += self.cases(comparing: row, with: purchase, sequel: sequel)
            } else if purchase.webOrderID.map({ periods.insert($0).inserted }) ?? true, isDue(purchase, sequel: sequel)
            {
                var missing = Case(.missingFromLedger, purchase)
                missing.ledgerPart = note(purchase, paidAt: followsRecorded ? nil : paid, isInLedger: false)
                cases.append(missing)
            }
        }
        // Where a row is a subscription, one without any row is one loss.
        guard rows.isEmpty, traits.hasRowsForSubscriptions else { return cases }
        return chain.replaced == nil ? cases.suffix(1) : []
    }

    /// Whether the store took money for it and kept it, long enough ago for it to be on the books.
    private mutating func isDue(_ purchase: Purchase, sequel: RowComparison.Sequel) -> Bool {
        if case .revoked = sequel { return false }
        // A server that keys its rows by token may delete the row of a token that was replaced.
        if case .replaced = sequel, traits.hasTokensAsKeys { return false }
        let isOddlyFree = purchase.isOwnPurchase && purchase.facts.contains(.freeWithoutOffer)
        guard purchase.wasPaidFor || isOddlyFree else { return false }
        let gap: LedgerGap? =
            if !comparison.isSettled(purchase) {
                .tooRecent
            } else if isOddlyFree {
                .freeWithoutOffer
            } else if purchase.isPlayRenewal {
                purchase.isKnownOnlyInBillingRetry ? .perhapsUnpaid : nil
            } else {
                purchase.facts.contains(.perhapsFree) ? .perhapsFree : nil
            }
        if let gap { gapCounts[gap, default: 0] += 1 }
        return gap == nil
    }

    /// Without `paid`, the purchase does not count as older than the records.
    @discardableResult
    private mutating func note(_ purchase: Purchase, paidAt paid: Instant?, isInLedger: Bool) -> LedgerCoverage.Part {
        let part = LedgerCoverage.Part(of: purchase, isOlderThanRecords: paid.map { $0 < recordsStart ?? $0 } == true)
        coverage.note(part, isInLedger: isInLedger)
        if isInLedger { newestRecorded = later(newestRecorded, purchase.purchased) }
        return part
    }

    private mutating func cases(comparing row: LedgerRow, with purchase: Purchase, sequel: RowComparison.Sequel)
        -> [Case]
    {
        cases(from: comparison.verdict(onPayment: row, of: purchase, sequel: sequel), on: purchase, row: row)
    }

    private mutating func cases(from verdict: RowComparison.Verdict, on purchase: Purchase, row: LedgerRow) -> [Case] {
        if let gap = verdict.gap { gapCounts[gap, default: 0] += 1 }
        if verdict.comparedProducts {
            otherProducts = otherProducts + Share(verdict.discrepancies.contains(.otherProduct) ? 1 : 0, of: 1)
        }
        return verdict.discrepancies.map { discrepancy in
            let time =
                discrepancy == .refundMissing
                ? purchase.revoked : discrepancy == .stillRevoked ? purchase.reversal : nil
            return Case(discrepancy, purchase, row: row, at: time)
        }
    }
}

extension LedgerRow {
    /// A ledger may add a row for each event. The one that ends last counts, and a refund is not forgotten.
    fileprivate func merged(with other: LedgerRow?) -> LedgerRow {
        guard let other else { return self }
        var row = expires ?? .distantPast >= other.expires ?? .distantPast ? self : other
        // A subscription's later period outlasts the refund of an earlier one.
        let isOfOnePayment =
            (id != nil && id == other.id) || expires == other.expires || expires == nil || other.expires == nil
        if isOfOnePayment { row.revoked = revoked ?? other.revoked }
        return row
    }
}
