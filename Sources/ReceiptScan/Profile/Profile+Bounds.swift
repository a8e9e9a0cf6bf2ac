import ReceiptFindings
import ReceiptWire

/// A set in a profile whose members come from the input, and so needs a limit. `docs/dumps.md` states them.
package enum Bound: String, CaseIterable, Sendable {
    case segments, apps, issues, shapes, products, signers

    package var limit: Int {
        switch self {
        case .segments, .apps, .signers: 256
        case .issues: 1000
        case .shapes, .products: 20_000
        }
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
    /// The segment or app of records whose own did not fit.
    package static let others: String = "(other)"
    private static let mostDetails: Int = 256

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
        fold(\.segment, to: .segments)
        fold(\.app, to: .apps)
        // An unsigned record may have signed documents inside it.
        for isSigned in [true, false] {
            prune(
                \.issues, to: .issues,
                rank: { $0.subject.isOpenEnded && $0.isSigned == isSigned ? $0.subject.hash : nil },
                weight: \.count)
        }
        prune(\.shapes, to: .shapes, rank: \.fingerprint, weight: \.count)
        prune(\.products, to: .products, rank: { StableHash.of($0) }, weight: { $0.purchases + $0.renewals })
        prune(\.signers, to: .signers, rank: { StableHash.of($0.signer.fingerprint) }, weight: \.count)
        for index in cells.indices {
            for (issue, tally) in cells.values[index].issues {
                guard
                    let highest = Self.highestKept(
                        of: tally.details.keys.map { StableHash.of($0) }, limit: Self.mostDetails)
                else { continue }
                cells.values[index].issues[issue]?.details = tally.details.filter { StableHash.of($0.key) <= highest }
            }
        }
    }

    /// Nil if all of them fit.
    private static func highestKept(of ranks: some Collection<UInt64>, limit: Int) -> UInt64? {
        guard ranks.count > limit else { return nil }
        let distinct = Set(ranks)
        return distinct.count > limit ? distinct.sorted()[limit - 1] : nil
    }

    private mutating func fold(_ label: WritableKeyPath<CellKey, String?>, to bound: Bound) {
        func rank(_ key: CellKey) -> UInt64? {
            key[keyPath: label].flatMap { $0 == Self.others ? nil : StableHash.of($0) }
        }
        guard let highest = Self.highestKept(of: cells.keys.compactMap(rank), limit: bound.limit) else { return }
        for var key in Array(cells.keys) where rank(key) ?? 0 > highest {
            guard let cell = cells.removeValue(forKey: key) else { continue }
            key[keyPath: label] = Self.others
            cells[key, default: Cell()].merge(cell)
        }
    }

    private mutating func prune<Key, Count>(
        _ set: WritableKeyPath<Cell, [Key: Count]>, to bound: Bound, rank: (Key) -> UInt64?, weight: (Count) -> Int
    ) {
        let ranks = cells.values.flatMap { $0[keyPath: set].keys.compactMap(rank) }
        guard let highest = Self.highestKept(of: ranks, limit: bound.limit) else { return }
        for index in cells.indices {
            var dropped = 0
            cells.values[index][keyPath: set] = cells.values[index][keyPath: set].filter { key, count in
                guard rank(key) ?? 0 > highest else { return true }
                dropped += weight(count)
                return false
            }
            if dropped > 0 { cells.values[index].overflow[bound, default: 0] += dropped }
        }
    }
}

extension Finding.Subject {
    /// Whether the input chose its path or value. The other kinds are as few as a schema's fields.
    var isOpenEnded: Bool { [.unknownField, .unknownValue, .contractBroken, .unrecognized].contains(kind) }
}

extension Cell {
    /// How many of the records each bound has left something out of. Forgeries raise no finding but their own.
    func overflowingRecords(under key: CellKey) -> [Bound: Int] {
        guard !key.isDiscredited else { return [:] }
        var counts = overflow.mapValues { min($0, records) }
        if key.segment == Profile.others { counts[.segments] = records }
        if key.app == Profile.others { counts[.apps] = records }
        return counts
    }
}
