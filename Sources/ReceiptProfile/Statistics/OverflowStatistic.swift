import ReceiptWire

/// How much the bounds of the other statistics have left out. It is counted when they are enforced.
struct OverflowStatistic: Statistic {
    let storedName: String = "overflow"
    let isAboutContents: Bool = true

    func merge(_ other: Cell, into cell: inout Cell) { cell.overflow.merge(other.overflow, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? { writer.counts(cell.overflow, named: \.name) }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        cell.overflow = try stored.object.counts(storedName) { name in Bound.all.first { $0.name == name } }
        if stored.isOfOtherSegments { cell.overflow[.segments] = cell.records }
    }
}

extension Cell {
    /// How many of the records each bound has left something out of. Forgeries raise no finding but their own.
    package func overflowingRecords(under key: CellKey) -> [Bound: Int] {
        guard !key.isDiscredited else { return [:] }
        var counts = overflow.filter(\.key.isFinding).mapValues { min($0, records) }
        if key.app == Profile.others { counts[.apps] = records }
        return counts
    }
}
