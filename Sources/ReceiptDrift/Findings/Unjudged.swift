import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

extension Observations {
    /// What could not be judged, and why.
    func unjudged(in profile: Profile, schemas: SchemaSet) -> [String] {
        var gaps: Set<String> = []
        let clocks = Dictionary(grouping: profile.cells.keys, by: \.family).mapValues { Set($0.compactMap(\.clock)) }
        for (population, series) in populations where population.topic == .families {
            for case (.family(let family), let members) in Dictionary(grouping: series, by: \.subgroup.label) {
                let entries = members.flatMap(\.entries)
                let records = entries.reduce(0) { $0 + $1.records }
                let days = Set(entries.map(\.slot)).count
                let clock =
                    clocks[family, default: []].count > 1 ? population.clock.map { ", by the \($0.rawValue) day" } : nil
                let name = "\(family) in \(population.environment.name)" + (clock ?? "")
                if hasFixedBaseline {
                    let known = entries.filter { $0.slot == 0 }.reduce(0) { $0 + $1.records }
                    if known < StepSearch.leastBaseline {
                        gaps.insert("\(name): only \(known.counting("record")) in the baseline")
                    }
                } else if records < StepSearch.leastBaseline + StepSearch.leastDifference || days <= StepSearch.week {
                    gaps.insert("\(name): only \(records.counting("record")) on \(days.counting("day"))")
                } else if case let customers = entries.distinctCustomers, customers < StepSearch.leastBaseline {
                    gaps.insert("\(name): only about \(customers.counting("customer"))")
                }
            }
        }
        func count(_ isOut: (CellKey, Cell) -> Bool) -> Int {
            profile.cells.filter(isOut).values.reduce(0) { $0 + $1.records }
        }
        let leftOut = [
            (
                "without a day; give --time-column or --day",
                hasFixedBaseline ? 0 : count { key, _ in key.day == nil && key.isBelievable }
            ),
            ("signed more than 30 days before arriving", count { key, _ in key.isStale && key.isBelievable }),
            ("whose shapes overflowed", count { _, cell in cell.overflow[.shapes] != nil }),
            (
                "by product, storefront, segment and price: a day has too many of those",
                count { _, cell in cell.overflow[.slices] != nil || cell.overflow[.amounts] != nil }
            ),
        ]
        return gaps.sorted() + leftOut.filter { $1 > 0 }.map { "\($1.counting("record")) \($0)" }
            + checksWithoutColumns(schemas: schemas)
    }

    private func checksWithoutColumns(schemas: SchemaSet) -> [String] {
        let notifications = flows.filter { schemas[$0.key.family]?.isNotification == true }
        let uploads = flows.filter { notifications[$0.key] == nil }.values.joined()
        let hasNoUsers = !uploads.isEmpty && uploads.allSatisfy(\.cell.claims.pairs.isEmpty)
        let hasNoDelays =
            !hasFixedBaseline && !notifications.isEmpty && notifications.keys.allSatisfy { $0.clock != .arrival }
        return [
            hasNoDelays ? "how late notifications arrive: give --time-column" : nil,
            hasNoUsers ? "whether purchases are replayed: give --user-column" : nil,
        ].compactMap(\.self)
    }
}
