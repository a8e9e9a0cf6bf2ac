import ReceiptWire

/// What a document says, asked by role instead of by a format's own names. Entity 0 is the document itself.
extension Classification {
    package func roles(of entity: Int) -> Roles { notes.roles(of: entity, in: family) }

    package func has(_ role: Role, of entity: Int = 0) -> Bool { notes.slots[role, of: entity].source != .nothing }

    /// Whether the entity says it itself, and does not take it from the document around it.
    package func hasOwn(_ role: Role, of entity: Int) -> Bool { notes.slots[own: role, of: entity].source != .nothing }

    /// Whether the role's value is only a guess from other fields.
    package func implies(_ role: Role, of entity: Int) -> Bool { notes.slots[role, of: entity].source == .implied }

    /// Whether two fields give a role of the whole document different values.
    package func hasConflict(in role: Role) -> Bool { notes.conflicts.contains { $0.role == role } }

    package func text(_ role: Role, of entity: Int = 0) -> String? {
        let slot = notes.slots[role, of: entity]
        guard let token = slot.token else {
            return slot.source == .nothing ? nil : family.meanings[Int(slot.index)].text
        }
        return Value(document: root.document, index: token).text
    }

    package func time(_ role: Role, of entity: Int = 0) -> Instant? {
        root.document.withTape(notes.slots[role, of: entity].time(on:))
    }

    package func integer(_ role: Role, of entity: Int = 0) -> Int64? {
        family.meanings.withView { meanings in
            root.document.withTape { notes.slots[role, of: entity].integer(on: $0, meanings: meanings) }
        }
    }

    package func flag(_ role: Role, of entity: Int) -> Bool? {
        let slot = notes.slots[role, of: entity]
        guard let token = slot.token else {
            return slot.source == .nothing ? nil : family.meanings[Int(slot.index)].flag
        }
        return root.document.withTape {
            $0.withSpan(at: token) { $0.isSpelled("true") ? true : $0.isSpelled("false") ? false : nil }
        }
    }

    /// A number that is equal for equal values, whatever their format. It costs less than their text.
    package func fingerprint(_ role: Role, of entity: Int = 0) -> UInt64? {
        family.meanings.withView { meanings in
            root.document.withTape { notes.slots[role, of: entity].fingerprint(on: $0, meanings: meanings) }
        }
    }

    /// The store that the document names, if that is one which its schema knows.
    package var namedStore: String? { notes.slots[own: .store, of: 0].source == .meaning ? text(.store) : nil }

    /// RevenueCat gives a price of 0 with each event that is no payment.
    package var hasPriceOfNoPayment: Bool {
        has(.store) && ![News.sale, .renewal].contains(text(.news).flatMap(News.init(rawValue:)))
    }

    package func paymentState(of purchase: Purchase) -> PaymentState? {
        purchase.isGranted ? text(.paymentState, of: purchase.entity).flatMap(PaymentState.init(rawValue:)) : .pending
    }

    /// The fields that gave the role its value, or else the one that should have.
    package func fields(giving role: Role, to entity: Int) -> [Field] {
        if let conflict = notes.conflicts.first(where: { $0.role == role }) {
            return conflict.fields.map { family.fields[$0] }
        }
        let slot = notes.slots[role, of: entity]
        return slot.source == .nothing
            ? Array(possibleFields(giving: role, to: entity).prefix(1)) : [family.fields[Int(slot.field)]]
    }

    /// All the fields of the schema that could give the role.
    package func possibleFields(giving role: Role, to entity: Int) -> [Field] {
        family.fields(giving: role, toEntityAt: notes.entities[entity].field)
    }
}
