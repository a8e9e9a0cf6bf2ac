import ReceiptSchemas

/// A dictionary by role. Hashing the keys of a real one took a tenth of the time of `reconcile`.
package struct RoleValues: Sequence, Equatable, Sendable {
    private var roles: RoleSet = []
    /// In the order of their roles.
    private var entries: [(role: Role, datum: Transaction.Datum)] = []

    init() { entries.reserveCapacity(24) }

    package static func == (left: RoleValues, right: RoleValues) -> Bool { left.elementsEqual(right, by: ==) }

    var count: Int { entries.count }

    package func makeIterator() -> some IteratorProtocol<(role: Role, datum: Transaction.Datum)> {
        entries.makeIterator()
    }

    private func place(of role: Role) -> Int { (roles.rawValue & (RoleSet(role).rawValue - 1)).nonzeroBitCount }

    package subscript(role: Role) -> Transaction.Datum? {
        get { roles.has(role) ? entries[place(of: role)].datum : nil }
        set {
            if roles.remove(RoleSet(role)) != nil { entries.remove(at: place(of: role)) }
            guard let newValue else { return }
            entries.insert((role, newValue), at: place(of: role))
            roles.insert(RoleSet(role))
        }
    }
}
