import ReceiptWire

/// A purchase that has a discrepancy.
struct Case {
    let discrepancy: Discrepancy
    let purchase: Purchase
    /// The users that it concerns, if it is not only the purchase's own.
    var users: [String] = []
    /// The ledger's row, if there is one.
    var row: LedgerRow?
    /// When it went wrong, if that is later than the purchase.
    var time: Instant?
    /// Where its row is missing. It does not count if the ledger turns out to keep no such purchases at all.
    var ledgerPart: LedgerCoverage.Part?

    init(_ discrepancy: Discrepancy, _ purchase: Purchase, row: LedgerRow? = nil, at time: Instant? = nil) {
        self.discrepancy = discrepancy
        self.purchase = purchase
        self.row = row
        self.time = time
    }
}
