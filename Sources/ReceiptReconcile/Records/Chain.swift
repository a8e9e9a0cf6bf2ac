import ReceiptWire

/// A subscription with all its payments, or a single purchase, and the ledger's rows for it.
struct Chain {
    /// One notification, however often it came.
    struct Delivery {
        var first: Statement
        /// Rows with the same time of arrival are copies in the export, and no repeats.
        var arrivals: Set<Instant> = []
        var rowsWithoutArrival: Int = 0

        var count: Int { arrivals.count + rowsWithoutArrival }
    }

    /// Pub/Sub's message ids are unique only within one topic.
    private struct DeliveryKey: Hashable {
        let id: String
        let type: String?
    }

    /// In the order of their first mention.
    private(set) var purchases: [Purchase] = []
    private(set) var deliveries: [Delivery] = []
    /// When a newer Play subscription took its place.
    private(set) var replaced: Instant?
    var rows: [LedgerRow] = []
    private var placesOfPurchases: [String?: Int] = [:]
    private var placesOfDeliveries: [DeliveryKey: Int] = [:]

    mutating func add(_ statement: Statement, settledUntil: Instant) {
        guard !statement.facts.contains(.replaced) else {
            replaced = earlier(replaced, statement.signed)
            return
        }
        let place = place(ofPurchase: statement.id) ?? purchases.count
        if place == purchases.count {
            // Most chains are one purchase, and need no dictionary.
            if place > 0 { placesOfPurchases[statement.id] = place }
            purchases.append(Purchase(first: statement))
        }
        purchases[place].add(statement, settledUntil: settledUntil)
        if statement.notificationType != nil { addDelivery(statement) }
    }

    private mutating func addDelivery(_ statement: Statement) {
        // Version 1 of Apple's notifications has no id, and lists the whole history under one type.
        guard let id = statement.notificationID else { return }
        let key = DeliveryKey(id: id, type: statement.notificationType)
        let place = placesOfDeliveries[key] ?? deliveries.count
        if place == deliveries.count {
            placesOfDeliveries[key] = place
            deliveries.append(Delivery(first: statement))
        }
        guard let arrival = statement.arrived else { return deliveries[place].rowsWithoutArrival += 1 }
        deliveries[place].arrivals.insert(arrival)
        if arrival < deliveries[place].first.arrived ?? arrival { deliveries[place].first = statement }
    }

    private func place(ofPurchase id: String?) -> Int? {
        purchases.first.map { $0.id == id } == true ? 0 : placesOfPurchases[id]
    }

    /// Nil stands for what is known of a Play token without an order.
    func purchase(_ id: String?) -> Purchase? { place(ofPurchase: id).map { purchases[$0] } }

    /// The purchases that have an id, or else the token's.
    var payments: [Purchase] { purchases.count > 1 ? purchases.filter { $0.id != nil } : purchases }

    /// Who it belongs to, by the best that is known.
    var user: String? { purchases.lazy.compactMap(\.user).first ?? rows.lazy.compactMap(\.user).first }
}
