import ReceiptWire

/// The order of a list of purchases by purchase date. A list with fewer than two dates has none.
package enum ListOrder: String, NamedChoice, Sendable {
    case newestFirst = "newest-first"
    case oldestFirst = "oldest-first"
    case mixed

    init?(of times: some Sequence<Instant>) {
        var (previous, rises, falls) = (Instant?.none, false, false)
        for time in times {
            (rises, falls, previous) = (rises || previous ?? time < time, falls || previous ?? time > time, time)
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
        var start = 0
        return notes.purchaseLists.compactMap { field, entities in
            // Both are in the order of the document, unless one list is inside another.
            if start > 0, purchases[start - 1].entity >= entities.lowerBound { start = 0 }
            while start < purchases.count, purchases[start].entity < entities.lowerBound { start += 1 }
            guard entities.count > 1 else { return nil }
            return ListOrder(of: purchases[start...].prefix { entities.contains($0.entity) }.lazy.compactMap(\.date))
                .map { (field, $0) }
        }
    }
}
