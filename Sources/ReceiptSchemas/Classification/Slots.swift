import ReceiptWire

/// Where a role's value is.
struct Slot: BitwiseCopyable, Sendable {
    enum Source: UInt8, BitwiseCopyable {
        case nothing
        /// A guess from some other field.
        case implied
        /// The normal word for a constant.
        case meaning
        case token
        /// A count since 1970, which is finer than its twin in text.
        case epochToken
    }

    var source: Source = .nothing
    /// An index into the tape, or into the family's `meanings`.
    var index: Int32 = 0
    /// The field that gave it.
    var field: Int32 = 0
    /// The value as a time, if it has already been read as one.
    var time: Instant?

    @inline(__always)
    var token: Int? { source.rawValue >= Source.token.rawValue ? Int(index) : nil }

    /// A number that is equal for equal values, whatever their format.
    @inline(__always)
    func fingerprint(on tape: Tape, meanings: View<Meaning>) -> UInt64? {
        guard let token else { return source == .nothing ? nil : meanings[Int(index)].fingerprint }
        return tape.withSpan(at: token, StableHash.of(bytes:))
    }

    @inline(__always)
    func integer(on tape: Tape, meanings: View<Meaning>) -> Int64? {
        guard let token else { return source == .nothing ? nil : meanings[Int(index)].integer }
        return tape.withSpan(at: token, Int64.init(digits:))
    }

    @inline(__always)
    func time(on tape: Tape) -> Instant? {
        time
            ?? token.flatMap { token in
                tape.withSpan(at: token) { Instant($0, isNumber: tape.kind(at: token) == .number) }
            }
    }
}

/// A slot for each entity and role. Most stay empty, and take no more room than a zero.
struct Slots: ~Copyable, Sendable {
    private static var roleCount: Int { Int(Role.last.rawValue) + 1 }
    private static var usualEntityCount: Int { 12 }

    /// For each entity and role, a place in `filled`.
    private var places: UnsharedArray<Int32> = UnsharedArray(capacity: Self.usualEntityCount * Self.roleCount)
    /// The first is the empty slot.
    private var filled: UnsharedArray<Slot> = UnsharedArray(capacity: Self.usualEntityCount * 12)

    init() { filled.append(Slot()) }

    @inline(__always)
    mutating func addEntity() { places.append(0, times: Self.roleCount) }

    /// What the document says outside any entity holds for all of them, as an order's date does for its items.
    subscript(role: Role, of entity: Int) -> Slot {
        @inline(__always) get {
            let own = places[Self.position(of: role, entity)]
            return filled[Int(own == 0 ? places[Self.position(of: role, 0)] : own)]
        }
    }

    subscript(own role: Role, of entity: Int) -> Slot {
        @inline(__always) get { filled[Int(places[Self.position(of: role, entity)])] }
    }

    /// Returns false if the entity already has the role from a better source.
    @inline(__always)
    mutating func fill(_ role: Role, of entity: Int, with slot: Slot) -> Bool {
        let position = Self.position(of: role, entity)
        let place = Int(places[position])
        guard place != 0 else {
            places[position] = Int32(truncatingIfNeeded: filled.count)
            filled.append(slot)
            return true
        }
        guard slot.source.rawValue >= filled[place].source.rawValue else { return false }
        filled[place] = slot
        return true
    }

    @inline(__always)
    private static func position(of role: Role, _ entity: Int) -> Int { entity &* roleCount &+ Int(role.rawValue) }
}
