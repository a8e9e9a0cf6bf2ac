import ReceiptFindings
import ReceiptFormats
import ReceiptSchemas
import ReceiptTrust

/// Changes in whole records: their faults, formats, signers and list orders.
extension Detector {
    private func share(ofLabel label: Subgroup.Label, named name: String, in population: Population) -> Measure {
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
        guard let (measure, step) = step(in: [share(ofLabel: .answer(true), named: name, in: population)], by: .surge)
        else { return nil }
        // Testers bring their own apps and certificates, and customers restore old purchases.
        let isRoutine = (population.isSandbox && step.after.rate < 0.5) || (fault == .stale && step.after.rate < 0.9)
        return Change(
            subject: Finding.Subject(.rateChanged, value: fault.rawValue), severity: isRoutine ? .info : .warning,
            message: "The share of records \(name) rose \(step.span).", measure: measure, step: step, rule: .surge)
    }

    /// Signatures that stop coming, or can no longer be checked, raise no finding record by record.
    func unverifiedSurge(in population: Population, family: String) -> Change? {
        let unverified = share(ofLabel: .answer(false), named: "without a checked signature", in: population)
        return step(in: [unverified], by: .gain).map { measure, step in
            Change(
                subject: Finding.Subject(.rateChanged, family: family, value: "unverified"),
                severity: population.isSandbox ? .info : .warning,
                message: "The share of \(family) that is unsigned or unchecked rose \(step.span).", measure: measure,
                step: step, rule: .gain)
        }
    }

    func sandboxSurge(in population: Population) -> Change? {
        step(in: [share(ofLabel: .environment(.sandbox), named: "from the sandbox", in: population)], by: .gain).map {
            measure, step in
            Change(
                subject: Finding.Subject(.rateChanged, value: "sandbox"), severity: .info,
                message: "The share of records from the sandbox rose \(step.span).", measure: measure, step: step,
                rule: .gain)
        }
    }

    func mixChange(of family: String, in population: Population) -> Change? {
        let overall = measure("that are \(family)", of: population) {
            ([$0.app, $0.purchaseKind?.rawValue], $0.label == .family(family))
        }
        if let (measure, step) = step(in: [overall], by: .silence) {
            return Change(
                subject: Finding.Subject(.wentSilent, family: family),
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
                Finding.Subject(.valueAppeared, family: family), firstOccurrence: $0, showing: .document,
                message: "\(family) has begun to arrive.")
        }
    }

    func orderChange(from usual: ListOrder, in population: Population, family: String, path: String) -> Change? {
        let inUsualOrder = share(ofLabel: .order(usual), named: "in \(usual.name) order", in: population)
        guard usual != .mixed, let (measure, step) = step(in: [inUsualOrder], by: .lapse) else { return nil }
        let commonest = measure.commonest(
            isHit: false, in: step.slots, of: { if case .order(let order) = $0.label { order } else { nil } },
            named: \ListOrder.name)
        guard let order = commonest else { return nil }
        return Change(
            subject: Finding.Subject(.orderChanged, family: family, path: path, value: order.name),
            message: "\(path) comes in \(order.name) order: the share in \(usual.name) order fell \(step.span).",
            measure: measure, step: step, rule: .lapse, aspect: .order(order))
    }

    func newSigner(_ fingerprint: String, in population: Population, family: String) -> Change? {
        guard let signer = signers[fingerprint],
            let first = firstOccurrence(
                of: share(ofLabel: .signer(fingerprint: fingerprint), named: "by the new signer", in: population))
        else { return nil }
        return Change(
            Finding.Subject(.signerChanged, family: family, value: String(fingerprint.prefix(16))),
            firstOccurrence: first, showing: nil,
            message: "A new trusted signer is in use: \(signer.name), valid until \(signer.expires).")
    }

    func newDigest(_ digest: Digest, in population: Population, family: String) -> Change? {
        firstOccurrence(of: share(ofLabel: .digest(digest), named: "signed with \(digest.rawValue)", in: population))
            .map {
                Change(
                    Finding.Subject(.signerChanged, family: family, value: digest.rawValue),
                    $0.isSurelyNew ? .warning : .info,
                    firstOccurrence: $0, showing: .digest(digest),
                    message: "Signatures have begun to use \(digest.rawValue).")
            }
    }

    func newEncoding(_ encoding: Receipt.Encoding, in population: Population, family: String) -> Change? {
        firstOccurrence(of: share(ofLabel: .answer(true), named: "with \(encoding.rawValue) encoding", in: population))
            .map {
                Change(
                    Finding.Subject(.formatChanged, family: family, value: encoding.rawValue),
                    $0.isSurelyNew ? .warning : .info,
                    firstOccurrence: $0, showing: .encoding(encoding),
                    message:
                        "Receipts have begun to come with \(encoding.rawValue) encoding, which not every parser reads.")
            }
    }
}
