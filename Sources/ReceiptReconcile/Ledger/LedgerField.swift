import ReceiptDumps
import ReceiptWire

/// A column of the plain ledger. The keys come first.
package enum LedgerField: String, CaseIterable, Sendable {
    case transactionID = "transaction_id"
    case originalTransactionID = "original_transaction_id"
    case purchaseToken = "purchase_token"
    case userID = "user_id"
    case productID = "product_id"
    case expiresAt = "expires_at"
    case revokedAt = "revoked_at"
    case environment

    static let keys: [LedgerField] = [.transactionID, .originalTransactionID, .purchaseToken]

    /// Other names that back ends commonly have for it.
    fileprivate var otherNames: [String] {
        switch self {
        case .transactionID: ["store_transaction_id", "order_id"]
        case .originalTransactionID: ["original_store_transaction_id"]
        case .purchaseToken: []
        case .userID: ["app_user_id", "account_id", "customer_id"]
        case .productID: ["product_identifier", "sku"]
        case .expiresAt: ["expires_date", "expire_time", "expiry_time", "expiration_date"]
        case .revokedAt: ["refunded_at", "refund_time", "revocation_date", "revoked", "refunded"]
        case .environment: ["is_sandbox"]
        }
    }
}

/// A server's ledger, and how to read it.
package struct Ledger {
    package let sources: [any RecordSource]
    /// The columns whose names are not the plain ledger's. One of several names may fill a field.
    package var columns: [LedgerField: [String]] = [:]
    /// The table of a SQLite file or a SQL dump.
    package var table: String?
    package var dateOrder: DateOrder?

    package init(sources: [any RecordSource]) { self.sources = sources }

    /// The field of each column that is read. A ledger may have a column of keys for each store.
    var fields: [(field: LedgerField, names: [String])] {
        let taken = Set(columns.values.joined())
        return LedgerField.allCases.flatMap { field in
            let usual = ([field.rawValue] + field.otherNames).filter { !taken.contains($0) }
            return columns[field]?.map { (field, [$0]) } ?? [(field, usual)]
        }
    }
}
