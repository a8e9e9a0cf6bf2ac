import ReceiptWire

/// The order of a list of purchases by purchase date. A list with fewer than two dates has none.
package enum ListOrder: String, NamedChoice, Sendable {
    case newestFirst = "newest-first"
    case oldestFirst = "oldest-first"
    case mixed

    fileprivate init?(of purchases: View<Classification.Purchase>, among entities: Range<Int>, from start: inout Int) {
        // Lists and purchases are both in the order of the document, unless one list is inside another.
        if start > 0, purchases[start - 1].entity >= entities.lowerBound { start = 0 }
        while start < purchases.count, purchases[start].entity < entities.lowerBound { start += 1 }
        var previous: Instant?
        var rises = false
        var falls = false
        while start < purchases.count, purchases[start].entity < entities.upperBound {
            defer { start += 1 }
            guard let time = purchases[start].date else { continue }
            if let previous, previous.milliseconds < time.milliseconds { rises = true }
            if let previous, previous.milliseconds > time.milliseconds { falls = true }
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
    /// Goes through the lists of purchases that have an order, each with the id of its field.
    package func forEachListOrder(_ body: (_ field: Int, ListOrder) -> Void) {
        notes.purchases.withView { purchases in
            var start = 0
            for (field, entities) in notes.purchaseLists where entities.count > 1 {
                if let order = ListOrder(of: purchases, among: entities, from: &start) { body(field, order) }
            }
        }
    }
}
