import ReceiptFindings
import ReceiptFormats
import ReceiptProfile
import ReceiptTrust
import ReceiptWire

/// Divides a cell's records among the subgroups of each population.
extension Cell {
    struct Part: Hashable {
        let topic: Population.Topic
        let label: Subgroup.Label
    }

    func forEachPart(under key: CellKey, slot: Int, isEvidenceOfStore: Bool, _ body: (Part, Series.Entry) -> Void) {
        let records = records
        func add(
            _ label: Subgroup.Label, in topic: Population.Topic, _ tally: Tally,
            slices: [TrafficSlice: RoughTally]? = nil
        ) {
            body(Part(topic: topic, label: label), Series.Entry(slot: slot, tally, slices: slices))
        }
        // Nobody counted the customers who say no. They are at most as many as their records, and as the cell's customers.
        func answer(_ question: Population.Topic, yes: Tally, of asked: Int, segments: [String: Int] = [:]) {
            let (ofYes, ofNo) = slices(dividedBy: segments)
            if yes.count > 0 { add(.answer(true), in: question, yes, slices: ofYes) }
            if asked > yes.count {
                add(
                    .answer(false), in: question, Tally(count: asked - yes.count, customers: customers, example: nil),
                    slices: ofNo)
            }
        }

        // Forgeries and other apps' records must not dilute the share of any other fault.
        for fault in key.isDiscredited ? [.badSignature, .foreignApp] : Population.Fault.allCases {
            let (tally, segments) = tally(of: fault, under: key)
            answer(.fault(fault), yes: tally, of: records, segments: segments)
        }
        guard key.isBelievable, let family = key.family else { return }
        let all = Tally(count: records, customers: customers, example: shapes.values.compactMap(\.example).min())
        add(.family(family), in: .families, all, slices: slices[.all])
        add(.answer(key.signature == .valid), in: .verification(family: family), all, slices: slices[.all])
        add(.environment(key.environment ?? .production), in: .environments, all, slices: slices[.all])
        let copies = issues[IssueKey(issue: .rewritten)] ?? IssueTally()
        answer(
            .copies(family: family),
            yes: Tally(count: copies.count, customers: copies.customers, example: copies.examples.first),
            of: records, segments: copies.segments)
        guard isEvidenceOfStore else { return }

        // A set that overflowed proves nothing new or absent.
        for (shape, tally) in shapes where overflow[.shapes] == nil {
            add(
                .shape(shape), in: .objects(family: shape.family, path: shape.path), tally,
                slices: overflow[.slices] == nil ? slices[.shape(shape)] : nil)
        }
        for (use, tally) in signers where overflow[.signers] == nil {
            add(.signer(fingerprint: use.signer.fingerprint), in: .signer(family: use.family), tally)
            add(.digest(use.signer.digest), in: .digest(family: use.family), tally)
        }
        for case (.order(let order, let family, let path), let tally) in traits {
            add(.order(order), in: .order(family: family, path: path), tally)
        }
        for (length, tally) in lengths {
            add(.length(atMost: length.atMost), in: .length(family: length.family, path: length.path), tally)
        }
        for (event, tally) in events { add(.event(event), in: .events(family: family), tally) }
        for (id, tally) in looseRules {
            answer(.looseRule(id: id, family: family), yes: tally.broken, of: tally.checked)
        }
        for (found, tally) in issues {
            guard case .deviation(let kind, let family, let path) = found.issue else { continue }
            add(
                .deviation(kind), in: .deviation(family: family, path: path),
                Tally(count: tally.count, customers: tally.customers, example: nil))
        }
        for encoding in Receipt.Encoding.allCases where key.signature == .valid {
            answer(
                .encoding(encoding, family: family), yes: traits[.encoding(encoding, family: family)] ?? Tally(),
                of: records)
        }
    }

    /// The records of each segment that have something, and those that do not.
    private func slices(dividedBy having: [String: Int]) -> (
        having: [TrafficSlice: RoughTally], others: [TrafficSlice: RoughTally]
    ) {
        var divided = (having: [TrafficSlice: RoughTally](), others: slices[.all] ?? [:])
        for (segment, records) in having {
            let slice = TrafficSlice(.segment, segment)
            guard let all = divided.others[slice] else { continue }
            divided.having[slice] = RoughTally(unidentifiedRecords: min(records, all.records))
            divided.others[slice] = RoughTally(unidentifiedRecords: max(0, all.records - records))
        }
        return divided
    }

    private func tally(of fault: Population.Fault, under key: CellKey) -> (Tally, segments: [String: Int]) {
        if fault == .stale || fault == .empty {
            let count = fault == .empty ? verdicts[.empty] ?? 0 : key.isStale ? records : 0
            return (Tally(count: count, customers: customers, example: nil), count == records ? segments : [:])
        }
        guard !issues.isEmpty else { return (Tally(), [:]) }
        let found = issues.filter { fault.kinds.contains(Finding.Kind($0.key.issue)) }.values.reduce(IssueTally(), +)
        return (
            Tally(count: min(records, found.count), customers: found.customers, example: found.examples.first),
            found.segments
        )
    }
}
