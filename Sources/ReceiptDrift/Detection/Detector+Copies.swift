import ReceiptFindings

/// A team that starts or stops storing a library's copies changes many fields at once, and the store has changed none.
extension Detector {
    private static let mostSideEffectsNamed: Int = 6

    func storageChanges(in population: Population, family: String) -> [Change] {
        let copies = share(ofLabel: .answer(true), named: "whose records are copies", in: population)
        let originals = share(
            ofLabel: .answer(false), named: "whose records are as the store sent them", in: population)
        let start = step(in: [copies], by: .gain).map { measure, step in
            Change(
                subject: Finding.Subject(.rewritten), severity: population.isSandbox ? .info : .warning,
                message: "Records of \(family) are now stored as copies: their share rose \(step.span).",
                measure: measure, step: step, rule: .gain)
        }
        let end = step(in: [originals], by: .gain).map { measure, step in
            Change(
                subject: Finding.Subject(.rewritten), severity: .info,
                message:
                    "Records of \(family) are no longer stored as copies: the share of raw ones rose \(step.span).",
                measure: measure, step: step, rule: .gain)
        }
        return [start, end].compactMap(\.self)
    }

    /// The changes, less those that came with a change of storage. That one names them in a note.
    func groupingSideEffectsOfStorage(in changes: [Change]) -> [Change] {
        let causes = changes.filter { $0.subject.kind == .rewritten }
        guard !causes.isEmpty else { return changes }
        let others = changes.filter { $0.subject.kind != .rewritten }
        let noted = causes.map { cause in
            let sideEffects = Set(others.filter { $0.isSideEffect(of: cause) }.map(\.subject.title)).sorted()
            var noted = cause
            guard !sideEffects.isEmpty else { return noted }
            let more = sideEffects.count - Self.mostSideEffectsNamed
            let named = sideEffects.prefix(Self.mostSideEffectsNamed) + (more > 0 ? ["\(more) more"] : [])
            noted.notes.append(
                "These came with it, and are probably not the store's doing: \(named.joined(separator: "; ")).")
            return noted
        }
        return noted + others.filter { change in !causes.contains(where: change.isSideEffect) }
    }
}

extension Change {
    /// Whether a library could have made it, in the records and on the days in which their storage changed.
    fileprivate func isSideEffect(of cause: Change) -> Bool {
        guard case .copies(let family) = cause.measure.population.topic,
            measure.population.clock == cause.measure.population.clock,
            measure.answers.contains(where: { $0.series.subgroup.recordFamily == family })
        else { return false }
        // A copy can only lose what the store sent, and a raw record can only bring it back.
        let isLoss = isFall || subject.kind == .rateChanged
        let isStart = cause.measure.answers.contains { $0.isHit && $0.series.subgroup.label == .answer(true) }
        let isAboutForm =
            switch measure.population.topic {
            case .objects: subject.kind != .rateChanged
            case .verification, .signer, .digest, .encoding, .looseRule: true
            case .order, .families, .environments, .length, .events, .fault, .deviation, .copies: false
            }
        return isAboutForm && (isStart || !isLoss) && cause.slotsOfRollout.contains(step.slots.lowerBound)
    }

    /// From just before the share began to rise until just after it had nearly reached its height.
    private var slotsOfRollout: ClosedRange<Int> {
        let shares = measure.shares
        let height = shares[step.slots].map(\.rate).max() ?? 0
        let settled = step.slots.first { shares[$0].rate >= 0.9 * height } ?? step.slots.lowerBound
        return step.slots.lowerBound - 1...settled + 1
    }
}
