import ReceiptWire

extension Classification.Notes {
    /// The last step of the walk, when every role is filled.
    mutating func readPurchases(of family: Family, on tape: Tape) {
        purchases.reserveCapacity(entityCount)
        family.meanings.withView { meanings in
            for entity in entities.indices where entities[entity].kind == .purchase {
                purchases.append(purchase(entity, roles: roles(of: entity, in: family), on: tape, meanings: meanings))
            }
        }
        if family.hasOrderIDs, purchases.count > 1 { markUngrantedItems() }
    }

    private func purchase(_ entity: Int, roles: Classification.Roles, on tape: Tape, meanings: View<Meaning>)
        -> Classification.Purchase
    {
        let type = slots[.productType, of: entity]
        let kind =
            if let token = type.token {
                tape.withSpan(at: token) { ProductKind(rawValue: $0.text) }
            } else {
                type.source == .nothing ? nil : meanings[Int(type.index)].productKind
            }
        return Classification.Purchase(
            entity: entity, roles: roles, date: slots[.purchaseDate, of: entity].time(on: tape),
            expiry: slots[.expiresDate, of: entity].time(on: tape),
            originalDate: slots[.originalPurchaseDate, of: entity].time(on: tape), kind: kind,
            quantity: slots[.quantity, of: entity].integer(on: tape, meanings: meanings),
            id: slots[.transactionID, of: entity].fingerprint(on: tape, meanings: meanings),
            originalID: slots[.originalTransactionID, of: entity].fingerprint(on: tape, meanings: meanings),
            productID: slots[.productID, of: entity].fingerprint(on: tape, meanings: meanings),
            webOrderID: slots[.webOrderLineItemID, of: entity].fingerprint(on: tape, meanings: meanings))
    }

    /// A deferred plan change lists the new item beside the old one, but without an order id or an expiry of its own.
    private mutating func markUngrantedItems() {
        let hasOrderID = purchases.map { slots[own: .transactionID, of: $0.entity].source != .nothing }
        let someHaveOrderIDs = hasOrderID.contains(true)
        let someExpire = purchases.contains { $0.expiry != nil }
        for place in purchases.indices where !hasOrderID[place] {
            let lacksExpiry = someExpire && purchases[place].expiry == nil
            purchases[place].isGranted = !someHaveOrderIDs && !lacksExpiry
        }
    }
}
