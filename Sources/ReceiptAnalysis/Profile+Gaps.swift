import ReceiptProfile
import ReceiptSchemas

/// What a scan could not check. None of it fails a run.
extension Profile {
    func gapsInReading(schemas: SchemaSet) -> [String] {
        var gaps: [String] = []
        // Any other signature is unchecked only where the machine refuses to check it, and that is a problem.
        for signing in Family.Signing.allCases {
            let unchecked = keeping { $0.signature == .unchecked && schemas.signing(of: $0.family) == signing }
                .recordCount
            guard unchecked > 0 else { continue }
            let lack =
                switch signing {
                case .sha1: "no --google-key is for their package"
                case .sha256: "no --huawei-key is for their package"
                case .amazonSNS: "no --amazon-cert was given"
                }
            gaps.append("the signatures of \(unchecked.counting("record")): \(lack), or their text was rewritten")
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
