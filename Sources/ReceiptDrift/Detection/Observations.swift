import ReceiptFindings
import ReceiptScan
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
        let alike = Dictionary(grouping: profile.cells.filter { $0.key.environment != "xcode" }) { key, _ in
            var timeless = key
            timeless.day = nil
            timeless.segment = nil
            return timeless
        }
        for (key, cells) in alike {
            let isProbablyNotFromStore = key.signature == .unsigned && signedFamilies.contains(key.family)
            var entries: [Cell.Seen: [Series.Entry]] = [:]
            for (place, cell) in cells {
                guard let slot = slotOfDay(place.day) else { continue }
                cell.forEachSubgroup(under: key, showsTheStore: !key.isStale && !isProbablyNotFromStore) {
                    seen, tally in
                    if tally.count > 0 {
                        entries[seen, default: []].append(
                            Series.Entry(slot: slot, segment: place.segment, tally: tally))
                    }
                }
            }
            for (seen, entries) in entries {
                let topic = seen.shape.map { Population.Topic.objects(family: $0.family, path: $0.path) } ?? seen.topic
                let population = Population(
                    clock: hasFixedBaseline ? nil : key.clock,
                    isSandbox: key.environment == "sandbox" && topic != .environments, topic: topic)
                let subgroup = Subgroup(
                    shape: seen.shape, label: seen.label, app: key.app, recordFamily: key.family, stratum: key.stratum,
                    holding: key.holding, isSigned: key.signature == .valid)
                populations[population, default: []].append(Series(subgroup: subgroup, entries: entries))
            }
        }
    }
}

extension Cell {
    fileprivate struct Seen: Hashable {
        /// A shape gives its own.
        var topic: Population.Topic = .families
        var shape: Shape?
        var label: String = ""
    }

    fileprivate func forEachSubgroup(under key: CellKey, showsTheStore: Bool, _ body: (Seen, Tally) -> Void) {
        let records = records
        func answer(_ question: Population.Topic, yes: Tally) {
            body(Seen(topic: question, label: Subgroup.yes), yes)
            body(Seen(topic: question, label: Subgroup.no), Tally(count: records - yes.count, example: nil))
        }
        for fault in Population.Fault.allCases {
            answer(
                .fault(fault),
                yes: fault == .stale ? Tally(count: key.isStale ? records : 0, example: nil) : tally(of: fault))
        }
        guard key.isBelievable, let family = key.family else { return }
        let all = Tally(count: records, example: shapes.values.compactMap(\.example).min())
        body(Seen(topic: .families, label: family), all)
        body(
            Seen(topic: .verification(family: family), label: key.signature == .valid ? Subgroup.yes : Subgroup.no), all
        )
        body(Seen(topic: .environments, label: key.environment ?? "production"), all)
        guard showsTheStore else { return }

        for (shape, tally) in overflow[.shapes] == nil ? shapes : [:] { body(Seen(shape: shape), tally) }
        for (signing, tally) in overflow[.signers] == nil ? signers : [:] {
            body(Seen(topic: .signer(family: signing.family), label: signing.signer.fingerprint), tally)
            body(Seen(topic: .digest(family: signing.family), label: signing.signer.digest), tally)
        }
        for (trait, tally) in traits where trait.topic == .order {
            body(Seen(topic: .order(family: trait.family, path: trait.path), label: trait.value), tally)
        }
        for (issue, tally) in issues {
            guard let family = issue.subject.family, let path = issue.subject.path else { continue }
            body(
                Seen(
                    topic: .deviation(issue.subject.kind, family: family, path: path), label: issue.subject.value ?? ""),
                Tally(count: tally.count, example: nil))
        }
        for name in key.signature == .valid ? Trait.encodings : [] {
            let tally = traits.first { $0.key.topic == .encoding && $0.key.family == family && $0.key.value == name }?
                .value
            answer(.encoding(family: family, name: name), yes: tally ?? Tally())
        }
    }

    private func tally(of fault: Population.Fault) -> Tally {
        guard fault != .empty else { return Tally(count: verdicts[.empty] ?? 0, example: nil) }
        guard !issues.isEmpty else { return Tally() }
        let found = issues.filter { fault.kinds.contains($0.key.subject.kind) }.values
        return Tally(count: min(records, found.reduce(0) { $0 + $1.count }), example: found.flatMap(\.examples).min())
    }
}
