import ReceiptFindings
import ReceiptProfile
import ReceiptWire

/// These are asked of a profile's current records.
extension Profile {
    /// Signers that were still in use on the last days, and expire within 30 days.
    func expiringSigners(today: Day) -> [Finding] {
        guard let newest = newestDay(today: today), newest.distance(to: today) <= StepSearch.week else { return [] }
        var uses: [String: (signer: Signer, tally: Tally)] = [:]
        var records = 0
        for (key, cell) in cells where key.day.map({ $0.distance(to: newest) <= 1 }) == true {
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
                Finding.Subject(.signerExpiring, value: String(signer.fingerprint.prefix(16))),
                count: tally.count, outOf: records,
                message:
                    "\(signer.name) is in use and expires on \(signer.expires). A server that pins it, or checks it at the present time, will fail then.",
                firstSeen: min(newest, signer.expires.advanced(by: -30)), lastSeen: newest,
                examples: tally.example.map { [$0] } ?? [])
        }
    }

    /// Every other check looks at the days on which production had records, so only this one notices that all of it has stopped.
    func productionSilence(today: Day) -> Finding? {
        let production = keeping(\.isProduction)
        guard let last = production.newestDay(today: today), let newest = newestDay(today: today),
            last.distance(to: newest) > 2
        else { return nil }
        let lastWeek = production.keeping { key in
            key.day.map { (0..<StepSearch.week).contains($0.distance(to: last)) } == true
        }
        let expected = lastWeek.recordCount * (last.distance(to: newest) - 1) / StepSearch.week
        guard expected >= StepSearch.leastBaseline else { return nil }
        return Finding(
            Finding.Subject(.wentSilent, value: "production"), count: 0, outOf: 0,
            message: "No record has come from production since \(last), though others have.",
            firstSeen: last.advanced(by: 1), lastSeen: newest)
    }
}
