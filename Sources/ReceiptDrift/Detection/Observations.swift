import ReceiptFindings
import ReceiptFormats
import ReceiptProfile
import ReceiptWire

/// A profile, rearranged from cells into series over time.
struct Observations {
    /// The day of each slot. With a baseline, the first slot is all of that, and undated records have the next.
    let days: [Day?]
    let hasFixedBaseline: Bool
    private(set) var populations: [Population: [Series]] = [:]

    init(of profile: Profile, baseline: Profile? = nil) {
        hasFixedBaseline = baseline != nil
        let leading: [Day?] = hasFixedBaseline ? [nil, nil] : []
        days = leading + profile.days.sorted()
        let slots = Dictionary(zip(days, 0...)) { _, last in last }
        if let baseline { add(baseline) { _ in 0 } }
        add(profile) { slots[$0] }
    }

    private mutating func add(_ profile: Profile, slot slotOfDay: (Day?) -> Int?) {
        let signedFamilies = profile.mostlySignedFamilies
        // Cells that differ only in day and segment feed the same series, so the long keys are worked out once for them all.
        let alike = Dictionary(grouping: profile.cells.filter { $0.key.environment != .xcode }) { key, _ in
            var timeless = key
            timeless.day = nil
            timeless.segment = nil
            return timeless
        }
        for (key, cells) in alike {
            let isProbablyNotFromStore = key.signature == .unsigned && signedFamilies.contains(key.family)
            var entries: [Cell.Part: [Series.Entry]] = [:]
            for (place, cell) in cells {
                guard let slot = slotOfDay(place.day) else { continue }
                cell.forEachSubgroup(under: key, isEvidenceOfStore: !key.isStale && !isProbablyNotFromStore) {
                    part, tally in
                    if tally.count > 0 {
                        entries[part, default: []].append(
                            Series.Entry(slot: slot, segment: place.segment, tally: tally))
                    }
                }
            }
            for (part, entries) in entries {
                let population = Population(
                    clock: hasFixedBaseline ? nil : key.clock,
                    isSandbox: key.environment == .sandbox && part.topic != .environments, topic: part.topic)
                let subgroup = Subgroup(
                    label: part.label, app: key.app, recordFamily: key.family, stratum: key.stratum,
                    purchaseKind: key.purchaseKind, isSigned: key.signature == .valid)
                populations[population, default: []].append(Series(subgroup: subgroup, entries: entries))
            }
        }
    }
}

extension Cell {
    fileprivate struct Part: Hashable {
        let topic: Population.Topic
        let label: Subgroup.Label
    }

    fileprivate func forEachSubgroup(under key: CellKey, isEvidenceOfStore: Bool, _ body: (Part, Tally) -> Void) {
        let records = records
        func add(_ label: Subgroup.Label, in topic: Population.Topic, _ tally: Tally) {
            body(Part(topic: topic, label: label), tally)
        }
        func answer(_ question: Population.Topic, yes: Tally) {
            add(.answer(true), in: question, yes)
            add(.answer(false), in: question, Tally(count: records - yes.count, example: nil))
        }
        for fault in Population.Fault.allCases {
            answer(
                .fault(fault),
                yes: fault == .stale ? Tally(count: key.isStale ? records : 0, example: nil) : tally(of: fault))
        }
        guard key.isBelievable, let family = key.family else { return }
        let all = Tally(count: records, example: shapes.values.compactMap(\.example).min())
        add(.family(family), in: .families, all)
        add(.answer(key.signature == .valid), in: .verification(family: family), all)
        add(.environment(key.environment ?? .production), in: .environments, all)
        guard isEvidenceOfStore else { return }

        // A set that overflowed proves nothing new or absent.
        for (shape, tally) in shapes where overflow[.shapes] == nil {
            add(.shape(shape), in: .objects(family: shape.family, path: shape.path), tally)
        }
        for (use, tally) in signers where overflow[.signers] == nil {
            add(.signer(fingerprint: use.signer.fingerprint), in: .signer(family: use.family), tally)
            add(.digest(use.signer.digest), in: .digest(family: use.family), tally)
        }
        for case (.order(let order, let family, let path), let tally) in traits {
            add(.order(order), in: .order(family: family, path: path), tally)
        }
        for (found, tally) in issues {
            guard case .deviation(let kind, let family, let path) = found.issue else { continue }
            add(.deviation(kind), in: .deviation(family: family, path: path), Tally(count: tally.count, example: nil))
        }
        for encoding in Receipt.Encoding.allCases where key.signature == .valid {
            answer(.encoding(encoding, family: family), yes: traits[.encoding(encoding, family: family)] ?? Tally())
        }
    }

    private func tally(of fault: Population.Fault) -> Tally {
        guard fault != .empty else { return Tally(count: verdicts[.empty] ?? 0, example: nil) }
        guard !issues.isEmpty else { return Tally() }
        let found = issues.filter { fault.kinds.contains(Finding.Kind($0.key.issue)) }.values
        return Tally(count: min(records, found.reduce(0) { $0 + $1.count }), example: found.flatMap(\.examples).min())
    }
}
