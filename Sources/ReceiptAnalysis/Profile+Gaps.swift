import ReceiptProfile
import ReceiptSchemas

/// What a scan could not check. None of it fails a run.
extension Profile {
    func gapsInReading(schemas: SchemaSet) -> [String] {
        var gaps: [String] = []
        // Any other signature is unchecked only where the machine refuses to check it, and that is a problem.
        let unchecked = keeping { $0.signature == .unchecked && schemas.hasDetachedSignature($0.family) }.recordCount
        if unchecked > 0 {
            gaps.append(
                "the signatures of \(unchecked.counting("record")): no --google-key is for their package, "
                    + "or their text was rewritten")
        }
        let masked = cells.values.reduce(0) { $0 + ($1.slices[.all]?[TrafficSlice(.segment, .mask)]?.records ?? 0) }
        if masked > 0 {
            gaps.append(
                "the segments of \(masked.counting("record")): their --by column holds secrets or personal data, "
                    + "which are not stored")
        }
        return gaps
    }

    /// Contracts are checked on records, so a profile that was made without one cannot say whether it holds.
    func gaps(inChecksOf contracts: [Contract]) -> [String] {
        contracts.compactMap { contract in
            let bound = cells.filter { $0.value.shapes.keys.contains { $0.family == contract.family.name } }
            guard !bound.isEmpty else {
                return "the contract of \(contract.consumer): there is no believable record of \(contract.family.name)"
            }
            let checked = Trait.contract(consumer: contract.consumer, family: contract.family.name)
            let unchecked = bound.filter { $0.value.traits[checked] == nil }
            let count = unchecked.values.reduce(0) { $0 + $1.records }
            return count == 0
                ? nil
                : "the contract of \(contract.consumer) on \(count.counting("record")): they were scanned without it"
        }
    }
}
