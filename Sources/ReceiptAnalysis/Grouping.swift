import ReceiptFindings
import ReceiptSchemas
import ReceiptWire

/// Makes one finding of those that began together, and so probably have one cause.
struct Grouping {
    let schemas: SchemaSet
    /// What was there on the first day did not begin then.
    let firstDay: Day?

    func grouped(_ findings: [Finding]) -> [Finding] {
        var groups: [Finding] = []
        let candidates = findings.map { (rank: rank($0), finding: $0) }.sorted { $0.rank < $1.rank }.map(\.finding)
        for finding in candidates {
            guard let place = groups.firstIndex(where: { belongs(finding, to: $0) }) else {
                groups.append(finding)
                continue
            }
            groups[place].related.append(finding.subject)
            groups[place].breaks = Set(groups[place].breaks + finding.breaks).sorted()
            groups[place].notes += finding.notes.filter {
                !groups[place].notes.contains($0) && finding.severity == groups[place].severity
            }
            if let more = finding.schemaExtension, more["x-family"] == groups[place].schemaExtension?["x-family"] {
                groups[place].schemaExtension = groups[place].schemaExtension?.overlaid(with: more)
            }
        }
        return groups
    }

    /// The first of a group gives it its id, so the order rests on nothing that more records could change.
    private func rank(_ finding: Finding) -> (Int, Int, Int, String, Int, String) {
        let field = schemas.field(of: finding.subject)
        let isOutermost = finding.subject.family.map(finding.evidence.recordFamilies.contains) ?? true
        return (
            -finding.severity.rank, finding.isShiftInMix ? 1 : 0,
            (isOutermost ? 0 : 2) + (field?.isStratum == true && finding.subject.kind == .wentSilent ? 0 : 1),
            finding.subject.family ?? "", field?.id ?? .max, finding.subject.title
        )
    }

    private func belongs(_ finding: Finding, to leader: Finding) -> Bool {
        guard let began = finding.firstSeen, let leaderBegan = leader.firstSeen, began != firstDay,
            leaderBegan != firstDay,
            abs(began.distance(to: leaderBegan))
                <= (finding.isShiftInMix || finding.subject.kind == .wentSilent ? 1 : 0),
            finding.isOpen == leader.isOpen
        else { return false }
        let own = finding.subject
        let other = leader.subject
        let sharesRecords = !finding.evidence.recordFamilies.isDisjoint(with: leader.evidence.recordFamilies)
        // Shares add up to one, so when one family gains or falls silent, the others move too.
        if finding.isShiftInMix {
            return other.path == nil
                ? [.rateChanged, .wentSilent].contains(other.kind) : other.kind == .wentSilent && sharesRecords
        }
        if own.kind == .valueAppeared, own.path == other.path, own.family == other.family { return true }
        guard own.kind == other.kind else { return false }
        if own.kind == .signerChanged { return true }
        guard let path = own.path, let leaderPath = other.path, own.kind != .unreadable else { return false }
        return sharesRecords || path.split(separator: ".").last == leaderPath.split(separator: ".").last
    }
}

extension Finding {
    fileprivate var isShiftInMix: Bool {
        subject.kind == .rateChanged && subject.family != nil && subject.path == nil && subject.value == nil
    }
}
