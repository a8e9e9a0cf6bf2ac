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

extension Profile {
    /// The segment or app of records whose own did not fit.
    package static let others: String = "(other)"
    private static let mostDetails: Int = 256

    /// Cuts each set down to the members with the smallest stable hashes, and counts what is left out.
    ///
    /// A member that survives at the end was among the smallest at every earlier cut. So its count is exact, and the
    /// result does not depend on the order of the records or on how often this is called.
    package mutating func enforceBounds() {
        fold(\.segment, to: .segments)
        fold(\.app, to: .apps)
        // Apart, so that a flood of unsigned junk cannot crowd out what the store itself has changed.
        for isSigned in [true, false] {
            prune(
                \.issues, to: .issues, rank: { $0.isOpenEnded && $0.isSigned == isSigned ? $0.subject.hash : nil },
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

extension Issue {
    /// Whether the input chose its path or value. The other kinds are as few as a schema's fields.
    fileprivate var isOpenEnded: Bool {
        [.unknownField, .unknownValue, .contractBroken, .unrecognized].contains(subject.kind)
    }
}
