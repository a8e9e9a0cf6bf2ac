import ReceiptWire

/// What the server has on its books for one payment or one subscription.
struct LedgerRow {
    var id: String?
    var originalID: String?
    var token: String?
    var user: String?
    var product: String?
    var expires: Instant?
    var revoked: Instant?
    /// Whether the server itself marks it as a test.
    var isSandbox: Bool = false
    var locator: Locator
}

/// What a ledger is like as a whole.
struct LedgerTraits {
    var rowCount: Int = 0
    /// Such as grants that no store was paid for.
    var rowsWithoutKey: Int = 0
    var fields: Set<LedgerField> = []
    /// Whether each row stands for a subscription, although it has the id of its latest payment too.
    var keepsOnlyLatestPayment: Bool = false
    /// Whether its transaction ids for Google are tokens, and not the ids of orders.
    var hasTokensAsKeys: Bool = false

    var hasRowsForSubscriptions: Bool { keepsOnlyLatestPayment || !fields.contains(.transactionID) }
}
