import ReceiptFindings
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

extension Profile {
    /// Signers that were still in use on the last days, and expire within 30 days.
    func expiringSigners(today: Day) -> [Finding] {
        guard let newest = newestDay(today: today), newest.distance(to: today) <= StepSearch.week else { return [] }
        var uses: [String: (signer: Report.Signer, tally: Tally)] = [:]
        var records = 0
        for (key, cell) in cells where key.day.map({ $0.distance(to: newest) <= 1 }) == true && !key.isStale {
            records += cell.records
            // One signer may sign a notification and both documents inside it.
            let signers = Dictionary(cell.signers.map { ($0.key.signer, $0.value) }) {
                $0.count == $1.count
                    ? Tally(count: $0.count, example: earlier($0.example, $1.example)) : $0.count > $1.count ? $0 : $1
            }
            for (signer, tally) in signers where (0...30).contains(today.distance(to: signer.expires)) {
                uses[signer.fingerprint] = (signer, tally + (uses[signer.fingerprint]?.tally ?? Tally()))
            }
        }
        return uses.values.map { signer, tally in
            Finding(
                Finding.Subject(.signerExpiring, value: String(signer.fingerprint.prefix(16))), severity: .warning,
                count: tally.count, outOf: records,
                message:
                    "\(signer.name) is in use and expires on \(signer.expires). A server that pins it, or checks it at the present time, will fail then.",
                firstSeen: min(newest, signer.expires.advanced(by: -30)), lastSeen: newest,
                examples: tally.example.map { [$0] } ?? [])
        }
    }

    /// Contracts are checked on records, so a profile that was made without one cannot say whether it holds.
    package func gaps(inChecksOf contracts: [Contract]) -> [String] {
        contracts.compactMap { contract in
            let unchecked = cells.filter { _, cell in
                cell.shapes.keys.contains { $0.family == contract.family.name }
                    && !cell.traits.keys.contains {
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
        for (population, series) in populations where population.topic == .families {
            for (family, members) in Dictionary(grouping: series, by: \.sighting.label) {
                let entries = members.flatMap(\.entries)
                let (records, days) = (entries.reduce(0) { $0 + $1.tally.count }, Set(entries.map(\.slot)).count)
                let name = "\(family) in \(population.environment)"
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
