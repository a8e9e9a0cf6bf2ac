import ReceiptWire

/// What one walk over a document found: how it fits its family, and where its meaningful values are.
///
/// It is a class because a struct would count a reference for each of its lists whenever it is handed on.
package final class Classification: Sendable {
    /// What is noted during the walk.
    struct Notes: ~Copyable, Sendable {
        var deviations: Deviations = Deviations()
        var deviatingValues: [(index: Int, deviation: Deviation)] = []
        var versionIndex: Int = 0
        var outlines: [Outline] = []
        var nested: [Nested] = []
        var stratum: String?
        var purchases: [Purchase] = []
        /// Each list of purchases, as its field's id and the entities in it.
        var purchaseLists: [(field: Int, entities: Range<Int>)] = []
        /// Entity 0 is the document itself.
        var entities: [Entity] = []
        var twins: [Twins] = []
        var conflicts: [Conflict] = []
        /// One for each entity and role.
        var slots: [Slot] = []

        private static let emptySlots: [Slot] = Array(repeating: Slot(), count: Classification.roleCount)

        init(root: Int) {
            // Room for a usual receipt, so that these need not grow.
            outlines.reserveCapacity(8)
            entities.reserveCapacity(8)
            slots.reserveCapacity(8 * Classification.roleCount)
            add(Entity(kind: nil, field: 0, index: root, parent: 0))
        }

        var entityCount: Int { entities.count - 1 }

        mutating func add(_ entity: Entity) {
            entities.append(entity)
            slots += Self.emptySlots
        }
    }

    /// An object that describes one thing, such as a purchase.
    package struct Entity: Sendable {
        /// Nil for the document itself.
        package let kind: EntityKind?
        package let field: Int
        /// Its place on the tape.
        package let index: Int
        /// The entity that it is in.
        package let parent: Int
    }

    /// A signed document inside this one, still unopened.
    package struct Nested: Sendable {
        package let field: Int
        package let entity: Int
        package let value: Value
    }

    /// One date that an object may give in several spellings.
    package struct Twins: Sendable {
        let objectField: Int
        let group: Int
        package let entity: Int
        /// The places on the tape of those that have a value.
        package internal(set) var values: DateTwins = DateTwins()
    }

    /// Two fields that give one role of the document different values.
    struct Conflict: Sendable {
        let role: Role
        let fields: [Int]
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
    /// Each deviation with the place on the tape of its value, or for a missing field of its object.
    package var deviatingValues: [(index: Int, deviation: Deviation)] { notes.deviatingValues }
    package var nested: [Nested] { notes.nested }
    package var twins: [Twins] { notes.twins }
    /// Each list of purchases, as its field's id and the entities in it.
    package var purchaseLists: [(field: Int, entities: Range<Int>)] { notes.purchaseLists }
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
        /// False for a Play line item that a deferred plan change has yet to grant.
        package internal(set) var isGranted: Bool = true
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
        /// The field that gave it.
        var field: Int32 = 0

        var token: Int? { source >= .token ? Int(index) : nil }
    }

    package var version: Family.Version { family.versions[versionIndex] }

    /// Past `Limits.entities`, no more are told apart.
    package var entityCount: Int { notes.entityCount }

    package subscript(entity entity: Int) -> Entity { notes.entities[entity] }

    package func entities(_ kind: EntityKind) -> [Int] {
        notes.entities.indices.filter { notes.entities[$0].kind == kind }
    }

    /// The fields of the schema that spell this date.
    package func fields(of twins: Twins) -> DateTwins { family.fields[twins.objectField].twins[twins.group] }
}

extension [Classification.Slot] {
    /// What the document says outside any entity holds for all of them, as an order's date does for its items.
    @inline(__always)
    subscript(role: Role, of entity: Int) -> Classification.Slot {
        let own = self[own: role, of: entity]
        return own.source == .nothing ? self[Int(role.rawValue)] : own
    }

    @inline(__always)
    subscript(own role: Role, of entity: Int) -> Classification.Slot {
        self[entity * Classification.roleCount + Int(role.rawValue)]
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
