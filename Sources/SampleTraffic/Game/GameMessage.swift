import ReceiptWire

/// A document of `Game` on its way to the server.
struct GameMessage: Sendable {
    enum Kind {
        case transaction, verifyResponse, notification, playPurchase, playNotification
    }

    let kind: Kind
    var body: JSON
    let player: Player
    var user: String
    private(set) var arrival: Instant
    /// Only what comes from a phone has one.
    let version: String?

    init(_ kind: Kind, _ body: JSON, from player: Player, at time: Instant, version: String? = nil) {
        self.kind = kind
        self.body = body
        self.player = player
        self.version = version
        user = "p\(player.seed)"
        arrival = time.adding(seconds: 2)
        changeTransaction {
            $0.setting("storefront", to: player.market.storefront).setting("storefrontId", to: String(player.market.id))
        }
    }

    var isNotification: Bool { kind == .notification || kind == .playNotification }

    func arriving(at time: Instant) -> GameMessage {
        var message = self
        message.arrival = time
        return message
    }

    mutating func changeTransaction(_ change: (JSON) -> JSON) {
        if kind == .transaction { body = change(body) }
        if kind == .notification { body = body.changing("data.signedTransactionInfo") { $0.map(change) } }
    }

    func row(id: Int) -> JSON {
        ["id": id, "received_at": arrival, "user": user, "app_version": version.orNull, "receipt": body]
    }
}
