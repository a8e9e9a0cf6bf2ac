import ReceiptChecks
import ReceiptFindings
import ReceiptFormats
import ReceiptProfile
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// Changes in whole records: their faults, formats, signers and list orders.
extension Detector {
    func share(ofLabel label: Subgroup.Label, named name: String, in population: Population) -> Measure {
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
            message: "The share of customers with records \(name) rose \(step.span).", measure: measure, step: step,
            rule: .surge)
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

    func surge(inBreachesOf id: String, in population: Population, family: String) -> Change? {
        guard !population.isSandbox, let info = Rules.info(id),
            let (measure, step) = step(
                in: [share(ofLabel: .answer(true), named: "that break \(id)", in: population)], by: .gain)
        else { return nil }
        return Change(
            subject: Finding.Subject(.rateChanged, family: family, value: id),
            message: "\(info.breach) The share of customers with such records rose \(step.span).",
            notes: [info.consequence],
            measure: measure, step: step, rule: .gain)
    }

    /// Lists are cut if the longer ones stop coming, and those of the length at which they are cut become more.
    func cut(in population: Population, family: String, path: String) -> Change? {
        func lists(named name: String, where isHit: @escaping @Sendable (_ length: Int) -> Bool) -> Measure {
            measure(name, of: population) { subgroup in
                if case .length(let length) = subgroup.label, length > 0 { ([], isHit(length)) } else { nil }
            }
        }
        guard !population.isSandbox else { return nil }
        let labels = Set((observations.populations[population] ?? []).map(\.subgroup.label))
        let lengths = labels.compactMap { if case .length(let length) = $0, length > 0 { length } else { nil } }
        let cuts = lengths.sorted().compactMap { limit -> Change? in
            let longer = lists(named: "with more than \(limit) in \(path)") { $0 > limit }
            guard let (measure, step) = step(in: [longer], by: .silence) else { return nil }
            let atLimit = lists(named: "") { $0 == limit }.shares
            let gain =
                atLimit[step.slots].reduce(.zero, +).rate - atLimit[..<step.slots.lowerBound].reduce(.zero, +).rate
            guard gain >= step.before.rate / 2 else { return nil }
            var change = Change(
                subject: Finding.Subject(.lengthChanged, family: family, path: path),
                message:
                    "\(path) now has at most \(limit.grouped) \(limit == 1 ? "entry" : "entries"): the share of customers with more fell \(step.span).",
                measure: measure, step: step, rule: .silence)
            change.affected = lists(named: "with \(limit) in \(path)") { $0 == limit }
            return change
        }
        return cuts.min { $0.step.precedes($1.step) }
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

    /// Days have `Volume` to tell that a family has ended. A baseline has no days, so there its share must do.
    func arrivalOrEnd(of family: String, in population: Population) -> Change? {
        let overall = measure("that are \(family)", of: population) { ([], $0.label == .family(family)) }
        if observations.hasFixedBaseline, let (measure, step) = step(in: [overall], by: .silence) {
            return Change(
                subject: Finding.Subject(.wentSilent, family: family),
                message: "\(family) has stopped coming: its share of the customers fell \(step.span).",
                measure: measure,
                step: step, rule: .silence)
        }
        return arrival(of: overall).map {
            Change(
                Finding.Subject(.valueAppeared, family: family), firstOccurrence: $0, showing: .document,
                message: "\(family) has begun to arrive.")
        }
    }

    /// Errors are a family of their own, so their share is of the answers in whose place they come.
    func errorSurge(of errors: Family, in population: Population) -> Change? {
        let failures = measure("who got \(errors.name)", of: population) { subgroup in
            guard case .family(let name) = subgroup.label else { return nil }
            return name == errors.name || errors.errorOf.contains(name) ? ([], name == errors.name) : nil
        }
        guard let (measure, step) = step(in: [failures], by: .surge) else { return nil }
        let reason = commonestReason(for: errors, in: step.slots, by: population.clock)
        return Change(
            subject: Finding.Subject(.rateChanged, family: errors.name, path: reason?.path, value: reason?.value),
            message: "The share of errors among the API's answers rose \(step.span)"
                + "\(reason.map { ", most of all \($0.value)" } ?? "").",
            measure: measure, step: step, rule: .surge)
    }

    private func commonestReason(for errors: Family, in slots: Range<Int>, by clock: CellKey.Clock?) -> (
        path: String, value: String
    )? {
        guard let field = errors.fields.first(where: { $0.successes != nil }), let parent = field.parent else {
            return nil
        }
        let objects = Population(
            clock: clock, isSandbox: false, topic: .objects(family: errors.name, path: errors.fields[parent].path))
        let all = measure("", of: objects) { _ in ([], true) }
        return all.commonest(isHit: true, in: slots, of: { $0.shape?[field.name]?.value }, named: \.self).map {
            (field.path, $0)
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
