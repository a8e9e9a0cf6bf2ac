import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

extension Observations {
    /// What could not be judged, and why.
    func unjudged(in profile: Profile, schemas: SchemaSet, besides changes: [Change]) -> [String] {
        var small: [StoreEnvironment: Set<String>] = [:]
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
                        small[population.environment, default: []].insert(
                            "\(name): only \(known.counting("record")) in the baseline")
                    }
                } else if records < StepSearch.leastBaseline + StepSearch.leastDifference || days <= StepSearch.week {
                    small[population.environment, default: []].insert(
                        "\(name): only \(records.counting("record")) on \(days.counting("day"))")
                } else if case let customers = entries.distinctCustomers, customers < StepSearch.leastBaseline {
                    small[population.environment, default: []].insert(
                        "\(name): only about \(customers.counting("customer"))")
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
        // A short report shows only the first few, so what matters most comes first.
        let sections = [
            unexplainedZeroPrices(besides: changes), checksWithoutColumns(schemas: schemas),
            small[.production, default: []].sorted(),
            leftOut.filter { $1 > 0 }.map { "\($1.counting("record")) \($0)" },
            checksSinceUpgrade, small[.sandbox, default: []].sorted(),
        ]
        return Array(sections.joined())
    }

    /// Days of format 1 have no customers, and none of the statistics that came with them.
    private var checksSinceUpgrade: [String] {
        let notes = flows.compactMap { flow, cells -> String? in
            let counted = Set(cells.filter { $0.cell.customers.unidentifiedRecords < $0.cell.records }.map(\.slot))
            guard !hasFixedBaseline, let first = counted.min(), counted.count <= StepSearch.week,
                Set(cells.map(\.slot)).count(where: { $0 < first }) > StepSearch.week
            else { return nil }
            return
                "the prices, lists, refunds and delivery of \(flow.family): they have been counted for only \(counted.count.counting("day"))"
        }
        return Set(notes).sorted()
    }

    /// Prices that were 0 on all days that are kept, or nearly all, make no step.
    private func unexplainedZeroPrices(besides changes: [Change]) -> [String] {
        var lead: [String: Int] = [:]
        for (family, amounts) in flows.values.flatMap(Self.latestCells).flatMap(\.amounts) {
            for (amount, tally) in amounts {
                lead[family, default: 0] += amount.milliunits == 0 ? tally.customers : -tally.customers
            }
        }
        let explained = changes.filter { $0.subject.kind == .amountChanged && !$0.step.isOver }.map(\.subject.family)
        return lead.filter { $1 >= StepSearch.leastDifference && !explained.contains($0) }.keys.sorted().map {
            "the prices of \($0): most are 0, and too few earlier days show another price"
        }
    }

    /// The cells of the last three days. They show how the export is read now.
    private static func latestCells(of cells: [DatedCell]) -> [Cell] {
        let latest = Set(cells.map(\.slot)).sorted().suffix(3)
        return cells.filter { latest.contains($0.slot) }.map(\.cell)
    }

    private func checksWithoutColumns(schemas: SchemaSet) -> [String] {
        let notifications = flows.filter { schemas[$0.key.family]?.isNotification == true }
        let uploads = Self.latestCells(of: flows.filter { notifications[$0.key] == nil }.flatMap(\.value))
        let hasNoUsers = !uploads.isEmpty && uploads.allSatisfy(\.claims.pairs.isEmpty)
        let deliveries = Self.latestCells(of: notifications.flatMap(\.value))
        let hasDelays = deliveries.flatMap(\.events.keys).contains { if case .delay = $0 { true } else { false } }
        let hasNoDelays = !hasFixedBaseline && !deliveries.isEmpty && !hasDelays
        return [
            hasNoDelays ? "how late notifications arrive: give --time-column" : nil,
            hasNoUsers ? "whether purchases are replayed: give --user-column" : nil,
        ].compactMap(\.self)
    }
}
