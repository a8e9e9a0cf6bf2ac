import ReceiptFindings

/// Changes in whole records: their faults, formats, signers and list orders.
extension Detector {
    private func share(ofLabel label: String, named name: String, in population: Population) -> Measure {
        measure(name, of: population) { ([], $0.label == label) }
    }

    func surge(of fault: Population.Fault, in population: Population) -> Change? {
        let name =
            switch fault {
            case .unreadable: "that cannot be read"
            case .unrecognized: "of no known family"
            case .empty: "that are empty"
            case .stale: "signed more than 30 days before they arrived"
            case .badSignature: "with an invalid or untrusted signature"
            case .foreignApp: "of other apps"
            }
        guard let (measure, step) = step(in: [share(ofLabel: Subgroup.yes, named: name, in: population)], by: .surge)
        else { return nil }
        // Testers bring their own apps and certificates, and customers restore old purchases.
        let isRoutine = (population.isSandbox && step.after.rate < 0.5) || (fault == .stale && step.after.rate < 0.9)
        return Change(
            subject: Finding.Subject(.rateChanged, value: fault.rawValue), severity: isRoutine ? .info : .warning,
            message: "The share of records \(name) rose \(step.span).", measure: measure, step: step, rule: .surge)
    }

    /// Signatures that stop coming, or can no longer be checked, raise no finding record by record.
    func unverifiedSurge(in population: Population, family: String) -> Change? {
        let unverified = share(ofLabel: Subgroup.no, named: "without a checked signature", in: population)
        return step(in: [unverified], by: .gain).map { measure, step in
            Change(
                subject: Finding.Subject(.rateChanged, family: family, value: "unverified"),
                severity: population.isSandbox ? .info : .warning,
                message: "The share of \(family) that is unsigned or unchecked rose \(step.span).", measure: measure,
                step: step, rule: .gain)
        }
    }

    func sandboxSurge(in population: Population) -> Change? {
        step(in: [share(ofLabel: "sandbox", named: "from the sandbox", in: population)], by: .gain).map {
            measure, step in
            Change(
                subject: Finding.Subject(.rateChanged, value: "sandbox"), severity: .info,
                message: "The share of records from the sandbox rose \(step.span).", measure: measure, step: step,
                rule: .gain)
        }
    }

    func mixChange(of family: String, in population: Population) -> Change? {
        let overall = measure("that are \(family)", of: population) {
            ([$0.app, $0.holding?.rawValue], $0.label == family)
        }
        if let (measure, step) = step(in: [overall], by: .silence) {
            return Change(
                subject: Finding.Subject(.wentSilent, family: family), severity: .warning,
                message: "\(family) has stopped coming: its share of the records fell \(step.span).", measure: measure,
                step: step, rule: .silence)
        }
        for rule in [StepRule.gain, .loss] {
            guard let (measure, step) = step(in: [overall], by: rule) else { continue }
            let holdsWithinProducts = self.step(in: overall.byStratum, by: rule) != nil
            return Change(
                subject: Finding.Subject(.rateChanged, family: family),
                severity: holdsWithinProducts ? .warning : .info,
                message: "The share of \(family) among the records went \(step.span).",
                notes: holdsWithinProducts ? [] : ["The mix of products explains this."], measure: measure, step: step,
                rule: rule)
        }
        return arrival(of: overall).map {
            Change(
                Finding.Subject(.valueAppeared, family: family), .info, firstOccurrence: $0,
                message: "\(family) has begun to arrive.")
        }
    }

    func orderChange(from usual: String, in population: Population, family: String, path: String) -> Change? {
        guard
            let (measure, step) = step(
                in: [share(ofLabel: usual, named: "in \(usual) order", in: population)], by: .lapse),
            usual != "mixed", let order = measure.commonest(isHit: false, in: step.slots, naming: \.label)
        else { return nil }
        return Change(
            subject: Finding.Subject(.orderChanged, family: family, path: path, value: order), severity: .warning,
            message: "\(path) comes in \(order) order: the share in \(usual) order fell \(step.span).",
            measure: measure, step: step, rule: .lapse)
    }

    func newSigner(_ fingerprint: String, in population: Population, family: String) -> Change? {
        guard let signer = signers[fingerprint],
            let first = firstOccurrence(of: share(ofLabel: fingerprint, named: "by the new signer", in: population))
        else { return nil }
        return Change(
            Finding.Subject(.signerChanged, family: family, value: String(fingerprint.prefix(16))), .info,
            firstOccurrence: first,
            message: "A new trusted signer is in use: \(signer.name), valid until \(signer.expires).")
    }

    func newDigest(_ digest: String, in population: Population, family: String) -> Change? {
        firstOccurrence(of: share(ofLabel: digest, named: "signed with \(digest)", in: population)).map {
            Change(
                Finding.Subject(.signerChanged, family: family, value: digest), $0.isSurelyNew ? .warning : .info,
                firstOccurrence: $0,
                message: "Signatures have begun to use \(digest).")
        }
    }

    func newEncoding(_ name: String, in population: Population, family: String) -> Change? {
        firstOccurrence(of: share(ofLabel: Subgroup.yes, named: "with \(name) encoding", in: population)).map {
            Change(
                Finding.Subject(.formatChanged, family: family, value: name), $0.isSurelyNew ? .warning : .info,
                firstOccurrence: $0,
                message: "Receipts have begun to come with \(name) encoding, which not every parser reads.")
        }
    }
}
