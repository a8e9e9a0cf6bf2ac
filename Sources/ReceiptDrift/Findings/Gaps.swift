import ReceiptScan
import ReceiptSchemas
import ReceiptWire

extension Profile {
    /// Contracts are checked on records, so a profile that was made without one cannot say whether it holds.
    package func gaps(inChecksOf contracts: [Contract]) -> [String] {
        contracts.compactMap { contract in
            let bound = cells.filter { $0.value.shapes.keys.contains { $0.family == contract.family.name } }
            guard !bound.isEmpty else {
                return "the contract of \(contract.consumer): there is no believable record of \(contract.family.name)"
            }
            let unchecked = bound.filter { _, cell in
                !cell.traits.keys.contains {
                    $0.topic == .contract && $0.value == contract.consumer && $0.family == contract.family.name
                }
            }
            let count = unchecked.values.reduce(0) { $0 + $1.records }
            return count == 0
                ? nil
                : "the contract of \(contract.consumer) on \(count.counting("record")): they were scanned without it"
        }
    }
}

extension Observations {
    /// What could not be judged, and why.
    func gaps(in profile: Profile) -> [String] {
        var gaps: Set<String> = []
        let clocks = Dictionary(grouping: profile.cells.keys, by: \.family).mapValues { Set($0.compactMap(\.clock)) }
        for (population, series) in populations where population.topic == .families {
            for (family, members) in Dictionary(grouping: series, by: \.subgroup.label) {
                let entries = members.flatMap(\.entries)
                let records = entries.reduce(0) { $0 + $1.tally.count }
                let days = Set(entries.map(\.slot)).count
                let clock =
                    clocks[family]?.count ?? 0 > 1 ? population.clock.map { ", by the \($0.rawValue) day" } : nil
                let name = "\(family) in \(population.environment)" + (clock ?? "")
                if hasFixedBaseline {
                    let known = entries.filter { $0.slot == 0 }.reduce(0) { $0 + $1.tally.count }
                    if known < StepSearch.leastBaseline {
                        gaps.insert("\(name): only \(known.counting("record")) in the baseline")
                    }
                } else if records < StepSearch.leastBaseline + StepSearch.leastDifference || days <= StepSearch.week {
                    gaps.insert("\(name): only \(records.counting("record")) on \(days.counting("day"))")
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
        ]
        return gaps.sorted() + leftOut.filter { $1 > 0 }.map { "\($1.counting("record")) \($0)" }
    }
}
