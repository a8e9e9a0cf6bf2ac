import ReceiptWire

/// The records that could have broken one loose rule.
package struct LooseRuleTally: Equatable, Sendable {
    package var checked: Int = 0
    package var broken: Tally = Tally()

    package static func + (left: LooseRuleTally, right: LooseRuleTally) -> LooseRuleTally {
        LooseRuleTally(checked: left.checked + right.checked, broken: left.broken + right.broken)
    }
}

/// How many records keep and break each loose rule. A profile without a rule has no record that was checked by it.
struct LooseRuleStatistic: StructureStatistic {
    let storedName: String = "loose_rules"
    let isAboutContents: Bool = true

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        guard let (checked, broken) = record.checked.rules?.loose else { return 0 }
        var hash: UInt64 = 0
        for rules in [checked.rawValue, broken.rawValue] {
            hash.absorb(UInt64(truncatingIfNeeded: rules))
            hash.absorb(UInt64(truncatingIfNeeded: rules >> 64))
        }
        return hash
    }

    func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        guard let (checked, broken) = record.checked.rules?.loose else { return }
        for id in checked.ids { cell.looseRules[id] = LooseRuleTally() }
        for id in broken.ids { cell.looseRules[id]?.broken = Tally(count: 1, example: nil) }
    }

    func setCounts(to records: Tally, in cell: inout Cell) {
        cell.looseRules = cell.looseRules.mapValues {
            LooseRuleTally(checked: records.count, broken: $0.broken.count > 0 ? records : Tally())
        }
    }

    func merge(_ other: Cell, into cell: inout Cell) { cell.looseRules.merge(other.looseRules, uniquingKeysWith: +) }

    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.looseRules) { id, tally in tally.broken.stored(after: ["id": id, "checked": tally.checked]) }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            cell.looseRules[try item.text("id")] = LooseRuleTally(
                checked: try item.count("checked"), broken: try Tally(stored: item))
        }
    }
}
