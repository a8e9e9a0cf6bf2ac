import ReceiptConfig
import ReceiptHTTP
import ReceiptMint
import ReceiptWire
import Synchronization

/// One scenario as it is being served. It shares nothing with the others.
final class Session: Sendable {
    /// Another request is moving the clock.
    struct Busy: Error {}

    private static let notifyTimeoutInSeconds: Int = 10
    /// Each version 1 notification holds a whole receipt, so a reply repeats only so many bytes of them.
    private static let mostBodyBytes: Int = 16 << 20

    let scenario: Scenario
    let stubs: StubList
    let log: RequestLog = RequestLog()
    /// Held while steps are played and their notifications posted. The store's routes never wait for it.
    private let simulation: Mutex<Simulation>
    private let visible: Mutex<Account>

    /// The scenario's own steps are the past, so their notifications are not posted.
    init(_ scenario: Scenario, now: Instant) throws(TreeError) {
        var played = try scenario.played(now: now)
        _ = played.takeEvents()
        self.scenario = scenario
        stubs = StubList(scenario.stubs)
        simulation = Mutex(played)
        visible = Mutex(played.account)
    }

    var account: Account { visible.withLock { $0 } }

    /// Takes all the steps or none, and returns what became of each notification.
    ///
    /// A server that calls back while it handles a notification finds the account as it was at that moment.
    func play(_ steps: [Step], mint: Mint) throws -> [JSON] {
        let notifications = try simulation.withLockIfAvailable { simulation in
            var next = simulation
            try next.play(steps)
            let events = next.takeEvents()
            simulation = next
            defer { visible.withLock { [account = next.account] in $0 = account } }
            return try deliver(events, mint: mint)
        }
        guard let notifications else { throw Busy() }
        return notifications
    }

    private func deliver(_ events: [Simulation.Event], mint: Mint) throws -> [JSON] {
        let address = scenario.defaults.notify
        let connection = address.flatMap { _ in
            HTTPConnection(timeoutInSeconds: Self.notifyTimeoutInSeconds, usesProxy: false)
        }
        var bodyBytes = 0
        return try events.compactMap { event in
            guard let (family, payload) = event.notification(inVersion1: scenario.sendsVersion1) else { return nil }
            let body = try mint.seal(Draft(payload, of: family, in: mint.schemas).trimmed())
            visible.withLock { $0 = event.customer.account }
            let text = body.compact
            bodyBytes += text.utf8.count
            let reply = address.flatMap {
                connection?.request($0.text, header: "Content-Type: application/json", content: text)
            }
            let failure = address != nil && connection == nil ? "libcurl is not installed" : reply?.failure
            return JSON(omittingNil: [
                "type": scenario.sendsVersion1 ? event.notificationType.legacyType : event.notificationType.type,
                "subtype": scenario.sendsVersion1 ? nil : event.notificationType.subtype,
                "time": event.customer.account.now,
                "status": failure == nil ? reply?.status : nil, "error": failure,
                "body": bodyBytes <= Self.mostBodyBytes ? body : nil,
            ])
        }
    }

    /// What a test needs to play the app's part.
    func description(mint: Mint) throws -> JSON {
        let account = account
        let transactions = try account.purchases.reversed().map { purchase -> JSON in
            [
                "transaction_id": String(purchase.id), "original_transaction_id": String(purchase.originalID),
                "product_id": purchase.product.id, "jws": try mint.jws(account.transaction(of: purchase)),
            ]
        }
        return [
            "name": scenario.name, "now": account.now, "base_path": "/scenarios/" + scenario.name,
            "receipt": try mint.seal(account.receiptAttributes, as: FamilyName.appReceipt),
            "transactions": transactions,
        ]
    }
}
