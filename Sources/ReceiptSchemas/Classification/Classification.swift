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
        /// How many fields legally hold an empty string.
        var emptyStrings: Int = 0
        var outlines: [Outline] = []
        var nested: [Nested] = []
        var stratum: String?
        var purchases: [Purchase] = []
        /// Each list of purchases, as its field's id and the entities in it.
        var purchaseLists: [(field: Int, entities: Range<Int>)] = []
        /// Entity 0 is the document itself.
        var entities: UnsharedArray<Entity> = UnsharedArray(capacity: 12)
        var twins: UnsharedArray<Twins> = UnsharedArray(capacity: 32)
        var conflicts: [Conflict] = []
        var slots: Slots = Slots()

        init(root: Int) {
            // Room for a usual receipt, so that it need not grow.
            outlines.reserveCapacity(8)
            add(Entity(kind: nil, field: 0, index: root, parent: 0))
        }

        var entityCount: Int { entities.count - 1 }

        mutating func add(_ entity: Entity) {
            entities.append(entity)
            slots.addEntity()
        }
    }

    /// An object that describes one thing, such as a purchase.
    package struct Entity: BitwiseCopyable, Sendable {
        /// Nil for the document itself.
        package let kind: EntityKind?
        package let field: Int
        /// Its place on the tape.
        package let index: Int
        /// The entity that it is in.
        package let parent: Int
        /// The roles that it has a value for itself, and those of them that are more than a guess.
        var givenRoles: RoleSet = RoleSet(rawValue: 0)
        var statedRoles: RoleSet = RoleSet(rawValue: 0)
    }

    /// A signed document inside this one, still unopened.
    package struct Nested: Sendable {
        package let field: Int
        package let entity: Int
        package let value: Value
    }

    /// One date that an object may give in several spellings.
    package struct Twins: BitwiseCopyable, Sendable {
        let objectField: Int
        let group: Int
        package let entity: Int
        /// Whether each spelling has a value.
        package private(set) var isGiven: (text: Bool, epoch: Bool, pacific: Bool) = (false, false, false)
        package private(set) var text: Instant?
        package private(set) var epoch: Instant?
        /// The Pacific clock's time, read as if it were UTC.
        package private(set) var pacificClock: Instant?

        @inline(__always)
        mutating func set(_ form: DateTwins.Form, to time: Instant?) {
            switch form {
            case .text: (isGiven.text, text) = (true, time)
            case .epoch: (isGiven.epoch, epoch) = (true, time)
            case .pacific: (isGiven.pacific, pacificClock) = (true, time)
            }
        }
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

    package func withTwins(_ body: (View<Twins>) -> Void) { notes.twins.withView(body) }

    /// Each list of purchases, as its field's id and the entities in it.
    package var purchaseLists: [(field: Int, entities: Range<Int>)] { notes.purchaseLists }
    /// The value that says what sort of document this is within its family, such as a notification's type.
    package var stratum: String? { notes.stratum }
    package var purchases: [Purchase] { notes.purchases }

    /// What profiles and rules want of every purchase, read once.
    package struct Purchase: Sendable {
        package let entity: Int
        package let roles: Roles
        package let date: Instant?
        package let expiry: Instant?
        package let originalDate: Instant?
        /// Stated, or implied by an expiry.
        package let kind: ProductKind?
        package let quantity: Int64?
        /// Fingerprints of its ids.
        package let id: UInt64?
        package let originalID: UInt64?
        package let productID: UInt64?
        package let webOrderID: UInt64?
        /// False for a Play line item that a deferred plan change has yet to grant.
        package internal(set) var isGranted: Bool = true

        package var renews: Bool { kind == .autoRenewable }

        package var hasPrice: Bool { !roles.given.isDisjoint(with: Self.rolesOfPrice) }

        private static let rolesOfPrice: RoleSet = RoleSet(Role.ofPrice.map(RoleSet.init))
    }

    /// Which roles an entity has, counting those that it takes from the document around it.
    package struct Roles: Sendable {
        package let given: RoleSet
        /// Those that a field says outright, so that they are no guess from other fields.
        package let stated: RoleSet
        /// Those that the schema has a field for. The absence of another means nothing.
        package let possible: RoleSet
    }

    package var version: Family.Version { family.versions[versionIndex] }

    /// Past `Limits.entities`, no more are told apart.
    package var entityCount: Int { notes.entityCount }

    package subscript(entity entity: Int) -> Entity { notes.entities[entity] }

    package func entities(_ kind: EntityKind) -> [Int] {
        notes.entities.indices.filter { notes.entities[$0].kind == kind }
    }

    /// Whether an entity is in a list of the same object as a field, given by its id.
    package func isListed(_ entity: Int, beside field: Int) -> Bool {
        family.fields[notes.entities[entity].field].parent.map {
            family.fields[$0].parent == family.fields[field].parent
        } ?? false
    }

    package func renewals(besideList list: Int) -> [Int] {
        notes.entities.indices.filter { notes.entities[$0].kind == .renewal && isListed($0, beside: list) }
    }

    /// The fields of the schema that spell this date.
    package func fields(of twins: Twins) -> DateTwins { family.fields[twins.objectField].twins[twins.group] }
}

extension Classification.Notes {
    func roles(of entity: Int, in family: Family) -> Classification.Roles {
        let (own, document) = (entities[entity], entities[0])
        return Classification.Roles(
            given: own.givenRoles.union(document.givenRoles),
            stated: own.statedRoles.union(document.statedRoles.subtracting(own.givenRoles)),
            possible: family.filledRoles[own.field])
    }
}
