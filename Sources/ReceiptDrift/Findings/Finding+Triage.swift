import ReceiptFindings
import ReceiptProfile
import ReceiptWire

extension Finding {
    /// A finding of single records with its state, and as `info` if it is routine.
    func triaged(newestDay: Day?, beside drifted: [Finding]) -> Finding {
        var finding = self
        if let newestDay = later(newestDay, finding.lastSeen) {
            // Undated records may be today's.
            let isDated = finding.evidence.affected.values.reduce(0, +) == finding.count
            let episode = isDated ? Episode(latestIn: finding.evidence.days, newestDay: newestDay) : nil
            finding.state = episode?.state(on: newestDay, given: finding.evidence)
        }
        let faults: [Population.Fault] = finding.subject.path == nil ? [.badSignature, .foreignApp, .unreadable] : []
        guard let fault = faults.first(where: { $0.kinds.contains(finding.subject.kind) }) else { return finding }
        // Some forgery and junk is routine, and a step in its share is a finding of its own.
        let hasStep = drifted.contains {
            $0.subject == Finding.Subject(.rateChanged, value: fault.rawValue) && $0.isOpen
        }
        let customers = finding.customers ?? finding.count
        let isRoutine =
            if fault == .unreadable {
                customers < StepSearch.leastDifference
                    ? finding.shareOfCustomers(among: finding.outOf) < 0.5
                    : finding.shareOfCustomers(among: finding.evidence.after.trials) < 0.02
            } else {
                // A majority is a mistake in the setup.
                hasStep || finding.shareOfCustomers(among: finding.outOf) < 0.5
                    || finding.evidence.environments == [.xcode]
            }
        if isRoutine { finding.severity = .info }
        return finding
    }

    /// Its share of so many records, if each of its own customers had sent only one.
    private func shareOfCustomers(among records: Int) -> Double {
        let customers = customers ?? count
        return Share(customers, of: customers + max(0, records - count)).rate
    }
}
