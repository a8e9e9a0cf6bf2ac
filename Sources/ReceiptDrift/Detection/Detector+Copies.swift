import ReceiptFindings

/// A team that starts or stops storing a library's copies changes many fields at once, and the store has changed none.
extension Detector {
    private static let mostEchoesNamed: Int = 6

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
    func foldingEchoesOfStorage(in changes: [Change]) -> [Change] {
        let causes = changes.filter { $0.subject.kind == .rewritten }
        guard !causes.isEmpty else { return changes }
        let others = changes.filter { $0.subject.kind != .rewritten }
        let noted = causes.map { cause in
            let echoes = Set(others.filter { $0.isEcho(of: cause) }.map(\.subject.title)).sorted()
            var noted = cause
            guard !echoes.isEmpty else { return noted }
            let more = echoes.count - Self.mostEchoesNamed
            let named = echoes.prefix(Self.mostEchoesNamed) + (more > 0 ? ["\(more) more"] : [])
            noted.notes.append(
                "These came with it, and are not laid at the store's door: \(named.joined(separator: "; ")).")
            return noted
        }
        return noted + others.filter { change in !causes.contains(where: change.isEcho) }
    }
}

extension Change {
    /// Whether a library could have made it, in the records and on the days in which their storage changed.
    fileprivate func isEcho(of cause: Change) -> Bool {
        guard case .copies(let family) = cause.measure.population.topic,
            measure.population.clock == cause.measure.population.clock,
            measure.answers.contains(where: { $0.series.subgroup.recordFamily == family })
        else { return false }
        let isAboutForm =
            switch measure.population.topic {
            case .objects: subject.kind != .rateChanged
            case .verification, .signer, .digest, .encoding, .looseRule: true
            case .order, .families, .environments, .length, .events, .fault, .deviation, .copies: false
            }
        return isAboutForm && cause.slotsOfRollout.contains(step.slots.lowerBound)
    }

    /// From just before the share began to rise until just after it had nearly reached its height.
    private var slotsOfRollout: ClosedRange<Int> {
        let shares = measure.shares
        let height = shares[step.slots].map(\.rate).max() ?? 0
        let settled = step.slots.first { shares[$0].rate >= 0.9 * height } ?? step.slots.lowerBound
        return step.slots.lowerBound - 1...settled + 1
    }
}
