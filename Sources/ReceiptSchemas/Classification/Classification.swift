import ReceiptWire

/// What one walk over a document found: how it fits its family, and where its meaningful values are.
///
/// It is a class because a struct would count a reference for each of its lists whenever it is handed on.
package final class Classification: Sendable {
    /// What is noted during the walk.
    struct Notes: ~Copyable, Sendable {
        var deviations: Deviations = Deviations()
        var versionIndex: Int = 0
        var outlines: [Outline] = []
        var nested: [(field: Int, value: Value)] = []
        var stratum: String?
        var purchases: [Purchase] = []
        /// Each list of purchases, as its field's id and the entities in it.
        var purchaseLists: [(field: Int, entities: Range<Int>)] = []
        /// Entity 0 is the document itself, and has no kind.
        var entityKinds: [EntityKind?] = []
        /// One for each entity and role.
        var slots: [Slot] = []

        private static let emptySlots: [Slot] = Array(repeating: Slot(), count: Classification.roleCount)

        init() {
            // Room for a usual receipt, so that these need not grow.
            outlines.reserveCapacity(8)
            entityKinds.reserveCapacity(8)
            slots.reserveCapacity(8 * Classification.roleCount)
            addEntity(nil)
        }

        var entityCount: Int { entityKinds.count - 1 }

        mutating func addEntity(_ kind: EntityKind?) {
            entityKinds.append(kind)
            slots += Self.emptySlots
        }
    }

    package let family: Family
    package let root: Value
    let notes: Notes

    init(family: Family, root: Value, notes: consuming Notes) {
        self.family = family
        self.root = root
        self.notes = notes
    }

    package var deviations: Deviations { notes.deviations }
    /// The position of the oldest version that has all of the document's known fields and values.
    package var versionIndex: Int { notes.versionIndex }
    /// The distinct forms that the document's objects take.
    package var outlines: [Outline] { notes.outlines }
    /// The signed documents inside, still unopened, each with the id of its field.
    package var nested: [(field: Int, value: Value)] { notes.nested }
    /// The value that says what sort of document this is within its family, such as a notification's type.
    package var stratum: String? { notes.stratum }
    package var purchases: [Purchase] { notes.purchases }

    static var roleCount: Int { Int(Role.last.rawValue) + 1 }

    /// What a profile wants of every purchase.
    package struct Purchase: Sendable {
        package let entity: Int
        package let date: Instant?
        package let expiry: Instant?
        package let renews: Bool
    }

    /// Where a role's value is.
    struct Slot: Sendable {
        enum Source: UInt8, Comparable {
            case nothing
            /// A guess from some other field.
            case implied
            /// The normal word for a constant.
            case meaning
            case token
            /// A count since 1970, which is finer than its twin in text.
            case epochToken

            static func < (left: Source, right: Source) -> Bool { left.rawValue < right.rawValue }
        }

        var source: Source = .nothing
        /// An index into the tape, or into the family's `meanings`.
        var index: Int32 = 0

        var token: Int? { source >= .token ? Int(index) : nil }
    }

    package var version: Family.Version { family.versions[versionIndex] }

    /// Past `Limits.entities`, no more are told apart.
    package var entityCount: Int { notes.entityCount }

    package func entities(_ kind: EntityKind) -> [Int] {
        notes.entityKinds.indices.filter { notes.entityKinds[$0] == kind }
    }

    /// Whether the role's value is only a guess from other fields.
    package func implies(_ role: Role, of entity: Int) -> Bool { notes.slots[role, of: entity].source == .implied }

    package func text(_ role: Role, of entity: Int = 0) -> String? {
        let slot = notes.slots[role, of: entity]
        guard let token = slot.token else { return slot.source == .nothing ? nil : family.meanings[Int(slot.index)] }
        return Value(document: root.document, index: token).text
    }

    package func time(_ role: Role, of entity: Int = 0) -> Instant? {
        notes.slots[role, of: entity].token.flatMap { Instant(Value(document: root.document, index: $0)) }
    }
}

extension [Classification.Slot] {
    /// What the document says outside any entity holds for all of them, as an order's date does for its items.
    @inline(__always)
    subscript(role: Role, of entity: Int) -> Classification.Slot {
        let own = self[entity * Classification.roleCount + Int(role.rawValue)]
        return own.source == .nothing ? self[Int(role.rawValue)] : own
    }
}

/// The known members of one object, with their spellings and constants, as small numbers.
package struct Outline: Sendable {
    package struct Member: Sendable {
        package let field: Int32
        package let spelling: Spelling
        /// An identifier's number of digits, or 0.
        package let width: UInt8
        /// A position in the field's `constants`, or -1.
        package let constant: Int32

        /// Distinct members give distinct hashes: the field and the constant have 24 bits each, and the mix loses none.
        @inline(__always)
        var hash: UInt64 {
            let form = UInt64(spelling.rawValue) << 8 | UInt64(width)
            return StableHash.mix(
                UInt64(truncatingIfNeeded: field) << 40 | form << 24 | UInt64(truncatingIfNeeded: constant &+ 1))
        }
    }

    package let field: Int
    /// Tells outlines of one family apart within one run, whatever the order of their keys.
    package let hash: UInt64
    /// The tape index of the first object that has it.
    let object: Int
}
