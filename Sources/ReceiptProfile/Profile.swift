import ReceiptFormats

/// Counts of what a set of records looked like. It holds no customer data.
///
/// Merging is associative and commutative, so threads, days and machines all add up the same way.
package struct Profile: Equatable, Sendable {
    package internal(set) var cells: [CellKey: Cell] = [:]

    package init() {}

    package init(cells: [CellKey: Cell]) { self.cells = cells }

    package var recordCount: Int { cells.values.reduce(0) { $0 + $1.records } }

    package func recordCount(with verdict: Verdict) -> Int {
        cells.values.reduce(0) { $0 + $1.verdicts[verdict, default: 0] }
    }

    package var hasBelievableRecords: Bool { cells.keys.contains(where: \.isBelievable) }

    package mutating func merge(_ other: Profile) {
        guard !cells.isEmpty else { return cells = other.cells }
        for (key, cell) in other.cells { add(cell, under: key) }
    }

    /// It changes a cell in place, so that adding many small profiles to a large one takes no longer than reading them.
    mutating func add(_ cell: Cell, under key: CellKey) {
        if let index = cells.index(forKey: key) { cells.values[index].merge(cell) } else { cells[key] = cell }
    }

    /// The sum of `profiles`, within bounds.
    package init(merging profiles: some Sequence<Profile>) {
        for profile in profiles { merge(profile) }
        enforceBounds()
    }
}
