import ReceiptWire

/// The limit on a set in a profile whose members come from the input. `docs/dumps.md` states them.
package struct Bound: Hashable, Sendable {

    package static let apps: Bound = Bound(name: "apps", limit: 256)
    static let all: [Bound] = [.apps] + Cell.statistics.flatMap(\.bounds)

    /// It is stored, and is the value of an `overflow` finding.
    package let name: String
    package let limit: Int
    /// What the set holds, as messages call it.
    package let members: String

    /// False if an app may honestly have more. Its overflow is then only listed as something that could not be judged.
    let isFinding: Bool

    init(name: String, limit: Int, members: String? = nil, isFinding: Bool = true) {
        self.isFinding = isFinding
        self.name = name
        self.limit = limit
        self.members = members ?? name
    }
}

/// The records that share one set of bounds.
///
/// A year of releases does not fill a day's bounds, and junk that anybody can write cannot crowd out what is signed.
private struct BoundScope: Hashable {
    let day: Day?
    let family: String?
    let isSigned: Bool
    let isDiscredited: Bool

    init(_ key: CellKey) {
        day = key.day
        family = key.family
        isSigned = key.signature == .valid
        isDiscredited = key.isDiscredited
    }
}

extension Profile {
    /// The app of records whose own did not fit.
    package static let others: String = "(other)"

    /// Cuts each set down to the members with the smallest stable hashes, and counts what is left out.
    ///
    /// A member that survives at the end was among the smallest at every earlier cut. So its count is exact, and the
    /// result does not depend on the order of the records or on how often this is called.
    package mutating func enforceBounds() {
        var scopes: [BoundScope: Profile] = [:]
        for (key, cell) in cells { scopes[BoundScope(key), default: Profile()].cells[key] = cell }
        cells.removeAll(keepingCapacity: true)
        for index in scopes.indices {
            scopes.values[index].enforceBoundsOfOneScope()
            for (key, cell) in scopes.values[index].cells { cells[key] = cell }
        }
    }

    private mutating func enforceBoundsOfOneScope() {
        foldSurplusApps()
        for statistic in Cell.statistics { statistic.enforceBound(in: &self) }
    }

    /// Nil if all of them fit.
    static func highestKept(of ranks: some Collection<UInt64>, limit: Int) -> UInt64? {
        guard ranks.count > limit else { return nil }
        let distinct = Set(ranks)
        return distinct.count > limit ? distinct.sorted()[limit - 1] : nil
    }

    /// Counts the records of the apps that do not fit together, as `others`.
    private mutating func foldSurplusApps() {
        guard cells.count > Bound.apps.limit else { return }
        func rank(_ key: CellKey) -> UInt64? { key.app.flatMap { $0 == Self.others ? nil : StableHash.of($0) } }
        guard let highest = Self.highestKept(of: cells.keys.compactMap(rank), limit: Bound.apps.limit) else { return }
        for var key in Array(cells.keys) {
            guard let rank = rank(key), rank > highest, let cell = cells.removeValue(forKey: key) else { continue }
            key.app = Self.others
            add(cell, under: key)
        }
    }

    /// The same as the next, for rough tallies that are kept under two keys.
    mutating func prune<Outer, Inner>(
        _ set: WritableKeyPath<Cell, [Outer: [Inner: RoughTally]]>, to bound: Bound, rank: (Outer, Inner) -> UInt64?
    ) {
        let sets = cells.values.map { $0[keyPath: set] }
        guard sets.reduce(0, { $1.values.reduce($0) { $0 + $1.count } }) > bound.limit else { return }
        let ranks = sets.joined().flatMap { outer, tallies in tallies.keys.compactMap { rank(outer, $0) } }
        guard let highest = Self.highestKept(of: ranks, limit: bound.limit) else { return }
        for index in cells.indices {
            var dropped = 0
            for (outer, tallies) in cells.values[index][keyPath: set] {
                let kept = tallies.filter { inner, tally in
                    guard let rank = rank(outer, inner), rank > highest else { return true }
                    dropped += tally.records
                    return false
                }
                cells.values[index][keyPath: set][outer] = kept.nonEmpty
            }
            if dropped > 0 { cells.values[index].overflow[bound, default: 0] += dropped }
        }
    }

    /// `rank` is a stable hash of a member, or nil for one that the bound does not apply to.
    mutating func prune<Key, Count>(
        _ set: WritableKeyPath<Cell, [Key: Count]>, to bound: Bound, rank: (Key) -> UInt64?, weight: (Count) -> Int
    ) {
        guard cells.values.reduce(0, { $0 + $1[keyPath: set].count }) > bound.limit else { return }
        let ranks = cells.values.flatMap { $0[keyPath: set].keys.compactMap(rank) }
        guard let highest = Self.highestKept(of: ranks, limit: bound.limit) else { return }
        for index in cells.indices {
            var dropped = 0
            cells.values[index][keyPath: set] = cells.values[index][keyPath: set].filter { key, count in
                guard let rank = rank(key), rank > highest else { return true }
                dropped += weight(count)
                return false
            }
            if dropped > 0 { cells.values[index].overflow[bound, default: 0] += dropped }
        }
    }
}
