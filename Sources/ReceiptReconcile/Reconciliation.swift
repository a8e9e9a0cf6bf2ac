import ReceiptFindings
import ReceiptFormats
import ReceiptWire

/// Holds records against each other and against a ledger. It is given both, and then asked for its judgement.
///
/// Any thread may use it, but only one at a time.
package final class Reconciliation: @unchecked Sendable {
    /// When things are expected on the books, and how exactly.
    package struct Terms: Sendable {
        /// When the ledger was exported.
        package var ledgerTime: Instant
        /// How long a purchase or a refund may take to reach the ledger.
        package var lagInHours: Int = 24
        /// By how much the ledger's expiry may differ. A day allows for time zones, and for dates without a time.
        package var toleranceInHours: Int = 24

        package init(ledgerTime: Instant) { self.ledgerTime = ledgerTime }

        var settledUntil: Instant { ledgerTime.adding(seconds: -lagInHours * 3600) }
    }

    let join: Join
    private let cases: CaseTable
    private var traits: LedgerTraits?
    private var recordsEnd: Instant?
    /// Each file of the ledger, with what was detected.
    package private(set) var ledgerSources: [(path: String, layout: String)] = []

    package init() throws {
        join = try Join()
        cases = try CaseTable(in: join.database)
    }

    /// Its findings have the same ids whatever the input.
    package static func subject(withID id: String) -> Finding.Subject? {
        Discrepancy.allCases.map(\.subject).first { $0.id == id }
    }

    package func add(_ statements: [Statement]) throws {
        for statement in statements {
            recordsEnd = later(recordsEnd, statement.arrived ?? statement.signed)
            try join.add(statement)
        }
    }

    package func read(_ ledger: Ledger, probe: ReceiptProbe) throws {
        var reader = LedgerReader(ledger)
        try reader.read(probe: probe, into: join.add)
        traits = reader.traits
        let rows = reader.traits.rowCount.counting("row")
        ledgerSources = reader.layouts.map { ($0, "ledger, \($1), \(rows)") }
    }

    /// It can be asked only once.
    package func judgement(by terms: Terms, recordsStart: Day?) throws -> Judgement {
        try join.nameChains()
        traits?.keepsOnlyLatestPayment = try join.ledgerKeepsOnlyLatestPayment()
        traits?.hasTokensAsKeys = try join.ledgerHasTokensAsKeys()
        var checks = Checks(ledger: traits.map { ledgerCheck(of: $0, by: terms, recordsStart: recordsStart) })
        var chain = Chain()
        try join.forEachChain(
            statement: { chain.add($0, settledUntil: terms.settledUntil) },
            end: { rows in
                chain.rows = rows
                try cases.add(checks.cases(in: chain), in: chain)
                chain = Chain()
            })
        for part in checks.ledger?.coverage.partsLeftOut ?? [] { try cases.removeCases(missingFrom: part) }
        if checks.ledger?.coverage.problem != nil { try cases.removeCases(of: Discrepancy.missingFromLedger.subject) }
        if checks.ledgerHasOwnProductNames { try cases.removeCases(of: Discrepancy.otherProduct.subject) }
        return checks.judgement(totals: try cases.totals())
    }

    /// The lines of `--affected`, once there is a judgement.
    package func forEachAffectedPurchase(_ body: (_ line: Bytes) throws -> Void) throws { try cases.forEachLine(body) }

    private func ledgerCheck(of traits: LedgerTraits, by terms: Terms, recordsStart: Day?) -> LedgerCheck {
        let comparison = RowComparison(
            ledgerTime: terms.ledgerTime, settledUntil: terms.settledUntil, recordsEnd: recordsEnd,
            toleranceInSeconds: terms.toleranceInHours * 3600, fields: traits.fields)
        return LedgerCheck(traits: traits, comparison: comparison, recordsStart: recordsStart?.start)
    }
}
