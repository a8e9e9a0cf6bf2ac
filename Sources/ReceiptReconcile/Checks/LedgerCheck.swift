import ReceiptFindings
import ReceiptWire

/// Holds each chain against its rows of the ledger.
struct LedgerCheck {
    /// Why something was not judged. The raw value follows a count.
    enum Gap: String, CaseIterable {
        case tooRecent = "that the ledger lacks: they are too recent to be on the books"
        case perhapsFree = "that the ledger lacks: they were bought under an offer, which may have been free"
        case ledgerIsAhead = "that the ledger ends later: a renewal or a grace period may be missing from the records"
    }

    let traits: LedgerTraits
    let comparison: RowComparison
    /// When the records begin.
    let recordsStart: Instant?

    private(set) var coverage: LedgerCoverage = LedgerCoverage()
    private(set) var gapCounts: [Gap: Int] = [:]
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
        let payments = chain.payments.filter { $0.facts.contains(.granted) || $0.revoked != nil }
        let (ofSubscription, ofPayments) = sorted(chain)
        guard !payments.isEmpty else {
            rowsWithoutRecord += chain.purchases.isEmpty ? chain.rows.count : 0
            return []
        }
        if let row = ofSubscription, ofPayments.isEmpty { return cases(of: payments, in: chain, withOneRow: row) }
        rowsWithoutRecord += ofPayments.keys.count { chain.purchase($0) == nil }
        return cases(of: payments, in: chain, withRows: ofPayments)
    }

    /// A row is of the whole subscription if it has no transaction id, or has a Play token in its place.
    private func sorted(_ chain: Chain) -> (ofSubscription: LedgerRow?, ofPayments: [String: LedgerRow]) {
        var ofSubscription: LedgerRow?
        var ofPayments: [String: LedgerRow] = [:]
        for row in chain.rows {
            let standsForLatest = traits.keepsOnlyLatestPayment && (row.originalID ?? row.token) != nil
            if let id = row.id, !standsForLatest, !chain.purchases.contains(where: { $0.token == id }) {
                ofPayments[id] = row.merged(with: ofPayments[id])
            } else {
                ofSubscription = row.merged(with: ofSubscription)
            }
        }
        return (ofSubscription, ofPayments)
    }

    private mutating func cases(of payments: [Purchase], in chain: Chain, withOneRow row: LedgerRow) -> [Case] {
        let ordered = payments.sorted { $0.order < $1.order }
        let settled = ordered.last(where: comparison.isSettled) ?? ordered[0]
        note(settled, isInLedger: true)
        let recent = ordered.filter { $0.order > settled.order }
        let verdicts = ([settled] + recent).map {
            comparison.verdict(onSubscription: row, whoseLatestIs: $0, in: chain)
        }
        // The row may have either the last settled payment or one of those that have only just been made.
        return cases(from: verdicts.first(where: \.agrees) ?? verdicts[0], on: settled, row: row)
    }

    private mutating func cases(of payments: [Purchase], in chain: Chain, withRows rows: [String: LedgerRow]) -> [Case]
    {
        var cases: [Case] = []
        let recorded = payments.filter { $0.id.flatMap { rows[$0] } != nil }
        let firstRecorded = recorded.map(\.order).min(by: <)
        // A period with two ids is on the books under either, and is missing only once.
        var periods = Set(recorded.compactMap(\.webOrderID))
        let renewalTimes = Set(payments.compactMap(\.purchased))
        for purchase in payments {
            if let row = purchase.id.flatMap({ rows[$0] }) {
                note(purchase, isInLedger: true)
                coverage.noteRowForPayment(of: purchase.store)
                let wasRenewedOnTime = purchase.expires.map(renewalTimes.contains) == true
                let verdict = comparison.verdict(onPayment: row, of: purchase, wasRenewedOnTime: wasRenewedOnTime)
                cases += self.cases(from: verdict, on: purchase, row: row)
            } else if purchase.webOrderID.map({ periods.insert($0).inserted }) ?? true, isDue(purchase, in: chain) {
                var missing = Case(.missingFromLedger, purchase)
                let followsRecorded = firstRecorded.map { $0 < purchase.order } == true
                missing.condition = note(purchase, isInLedger: false, followsRecorded: followsRecorded)
                cases.append(missing)
            }
        }
        // Where a row is a subscription, one without any row is one loss.
        guard rows.isEmpty, traits.keepsOnlyLatestPayment || !traits.fields.contains(.transactionID) else {
            return cases
        }
        return cases.max { $0.purchase.order < $1.purchase.order }.map { [$0] } ?? []
    }

    /// Whether the store took money for it and kept it, long enough ago for it to be on the books.
    private mutating func isDue(_ purchase: Purchase, in chain: Chain) -> Bool {
        // Before StoreKit 2, a restore gave a purchase a new id.
        let isRestored = !purchase.isSubscription && purchase.id != purchase.originalID
        guard !purchase.isSandbox, purchase.revoked == nil, !isRestored,
            chain.replaced == nil || traits.fields.contains(.transactionID),
            purchase.facts.isDisjoint(with: [.free, .shared])
        else { return false }
        let gap: Gap? =
            !comparison.isSettled(purchase)
            ? .tooRecent : purchase.facts.contains(.perhapsFree) && !purchase.isPlayRenewal ? .perhapsFree : nil
        if let gap { gapCounts[gap, default: 0] += 1 }
        return gap == nil
    }

    @discardableResult
    private mutating func note(_ purchase: Purchase, isInLedger: Bool, followsRecorded: Bool = false)
        -> LedgerCoverage.Part
    {
        let isOlder = !followsRecorded && purchase.purchased.map { $0 < recordsStart ?? $0 } == true
        let part = LedgerCoverage.Part(of: purchase, isOlderThanRecords: isOlder)
        coverage.note(part, isInLedger: isInLedger)
        if isInLedger { newestRecorded = later(newestRecorded, purchase.purchased) }
        return part
    }

    private mutating func cases(from verdict: RowComparison.Verdict, on purchase: Purchase, row: LedgerRow) -> [Case] {
        if verdict.isLedgerAhead { gapCounts[.ledgerIsAhead, default: 0] += 1 }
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

extension Purchase {
    /// Later payments of one chain are greater. Google counts the renewals of an order up after two dots.
    fileprivate var order: (Int, Instant, Instant) {
        guard store == Statement.google else { return (0, purchased ?? .distantPast, expires ?? .distantPast) }
        let renewal = isPlayRenewal ? id?.split(separator: ".").last.flatMap { Int($0) } : nil
        return (renewal ?? -1, earliestExpiry ?? .distantPast, purchased ?? .distantPast)
    }
}

extension LedgerRow {
    /// A ledger may add a row for each event. The one that ends last counts, and a refund is not forgotten.
    fileprivate func merged(with other: LedgerRow?) -> LedgerRow {
        guard let other else { return self }
        guard expires == other.expires || expires == nil || other.expires == nil else {
            return expires ?? .distantPast > other.expires ?? .distantPast ? self : other
        }
        var row = expires == nil ? other : self
        row.revoked = revoked ?? other.revoked
        return row
    }
}
