import ReceiptMint
import ReceiptWire
import Testing

/// Records and a ledger, reconciled at `Shared.now`. Times are given in days before that.
struct Books {
    struct Result {
        let run: Workspace.Run
        let affected: [JSON]

        /// The kinds of the warnings and errors.
        var kinds: [String] { get throws { try run.failingKinds } }
        var gaps: String { get throws { try run.json["could_not_judge"]?.compact ?? "" } }
    }

    private var rows: [JSON] = []
    var ledger: [JSON] = []

    static func ago(_ days: Double) -> Instant { Shared.now.adding(seconds: -Int(days * 86_400)) }

    static func customer(_ seed: UInt64, daysAgo: Double = 10, product: TestProduct = .monthly, periods: Int = 1)
        -> Customer
    {
        Customer(seed: seed, at: ago(daysAgo), product: product, periods: periods)
    }

    /// It starts with one faultless purchase at each end of the records.
    init() {
        for (seed, days) in [(901, 20.0), (902, 0.1)] as [(UInt64, Double)] {
            let customer = Self.customer(seed, daysAgo: days)
            add(customer.transaction, daysAgo: days, user: "u\(seed)")
            ledger.append(Self.row(customer.purchase))
        }
    }

    mutating func add(_ record: JSON, daysAgo: Double = 10, user: String? = "u1", token: String? = nil) {
        rows.append(["at": Self.ago(daysAgo), "user": user.orNull, "token": token.orNull, "body": record])
    }

    static func row(_ purchase: Purchase, _ changes: JSON = [:]) -> JSON {
        let row: JSON = [
            "transaction_id": String(purchase.id), "product_id": purchase.product.id,
            "expires_at": purchase.expiry.orNull,
            "revoked_at": JSON.null,
        ]
        return row.overlaid(with: changes)
    }

    /// The same books, with a row for each subscription.
    mutating func keepRowsForSubscriptions() {
        ledger = ledger.map {
            $0.setting("original_transaction_id", to: $0["transaction_id"]).removing("transaction_id")
        }
    }

    static let columns: String = "--column body --time-column at --user-column user --token-column token"

    func workspace(ledger text: String? = nil) throws -> Workspace {
        try Workspace([
            "dump": rows.map(\.compact).asLines, "ledger": text ?? ledger.map(\.compact).asLines,
            "receiptwatch.yml": "now: \(Shared.now)\ntrust: root.pem\n",
        ])
    }

    func reconcile(ledger text: String? = nil, flags: String = "--ledger ledger") throws -> Result {
        let workspace = try workspace(ledger: text)
        let run = try workspace.run(
            "receiptwatch reconcile dump \(Self.columns) \(flags) --affected affected --format json")
        return Result(run: run, affected: try workspace.run("cat affected").jsonLines)
    }
}

extension Customer {
    /// The same customer, as the store tells of them at another time.
    func told(daysAgo: Double) -> Customer {
        var customer = self
        customer.account.now = Books.ago(daysAgo)
        return customer
    }

    func signedNotification(_ type: String? = nil, serial: Int = 0) throws -> JSON {
        let payload = notification(serial: serial)
        return try Shared.mint.notification(
            type.map { payload.setting("notificationType", to: $0).removing("subtype") } ?? payload)
    }
}
