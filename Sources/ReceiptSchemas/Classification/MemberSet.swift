/// Some of an object's members, by their `ordinal`. For the first 64 it needs no memory of its own.
struct MemberSet {
    private var first: UInt64 = 0
    private var rest: Set<Int>?

    @inline(__always)
    func contains(_ ordinal: Int) -> Bool {
        ordinal < 64 ? (first &>> ordinal) & 1 != 0 : rest?.contains(ordinal) == true
    }

    @inline(__always)
    func contains(allOf ordinals: UInt64) -> Bool { ordinals & ~first == 0 }

    /// Returns whether it is new.
    @inline(__always)
    mutating func insert(_ ordinal: Int) -> Bool {
        guard ordinal < 64 else { return insertBeyondFirst(ordinal) }
        let before = first
        first |= 1 &<< ordinal
        return first != before
    }

    private mutating func insertBeyondFirst(_ ordinal: Int) -> Bool {
        var members = rest.take() ?? []
        defer { rest = members }
        return members.insert(ordinal).inserted
    }
}
