import ReceiptWire

/// The order of a list of purchases by purchase date. A list with fewer than two dates has none.
package enum ListOrder: String, NamedChoice, Sendable {
    case newestFirst = "newest-first"
    case oldestFirst = "oldest-first"
    case mixed

    fileprivate init?(of purchases: ArraySlice<Classification.Purchase>) {
        var previous: Instant?
        var rises = false
        var falls = false
        for purchase in purchases {
            guard let time = purchase.date else { continue }
            if let previous, previous < time { rises = true }
            if let previous, previous > time { falls = true }
            previous = time
        }
        switch (rises, falls) {
        case (false, false): return nil
        case (true, false): self = .oldestFirst
        case (false, true): self = .newestFirst
        case (true, true): self = .mixed
        }
    }
}

extension Classification {
    /// The order of each list of purchases that has one, by the id of its field.
    package var listOrders: [(field: Int, order: ListOrder)] {
        var orders: [(field: Int, order: ListOrder)] = []
        let purchases = purchases
        var start = 0
        for (field, entities) in notes.purchaseLists {
            // Both are in the order of the document, unless one list is inside another.
            if start > 0, purchases[start - 1].entity >= entities.lowerBound { start = 0 }
            while start < purchases.count, purchases[start].entity < entities.lowerBound { start += 1 }
            var end = start
            while end < purchases.count, entities.contains(purchases[end].entity) { end += 1 }
            if let order = ListOrder(of: purchases[start..<end]) { orders.append((field, order)) }
        }
        return orders
    }
}
