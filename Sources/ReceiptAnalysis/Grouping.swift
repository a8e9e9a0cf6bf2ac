import ReceiptFindings
import ReceiptSchemas
import ReceiptWire

/// Makes one finding of those that began together, and so probably have one cause.
struct Grouping {
    private static let mostDaysApart: Int = 7

    let schemas: SchemaSet
    /// What was there on the first day did not begin then.
    let firstDay: Day?

    func grouped(_ findings: [Finding]) -> [Finding] {
        var groups: [Finding] = []
        let candidates = findings.map { (rank: rank($0), finding: $0) }.sorted {
            $0.rank.lexicographicallyPrecedes($1.rank)
                || ($0.rank == $1.rank && $0.finding.subject.title < $1.finding.subject.title)
        }.map(\.finding)
        for finding in candidates {
            guard let place = groups.firstIndex(where: { belongs(finding, to: $0) }) else {
                groups.append(finding)
                continue
            }
            groups[place].related.append(finding.subject)
            groups[place].severity = max(groups[place].severity, finding.severity)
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

    /// The first of a group gives it its id. So it is the one that was noticed first, and of those the closest to the cause.
    private func rank(_ finding: Finding) -> [Int] {
        let subject = finding.subject
        let family = subject.family.flatMap { schemas[$0] }
        let field = schemas.field(of: subject)
        let isOutermost = subject.family.map(finding.evidence.recordFamilies.contains) ?? true
        let failingFirst = finding.severity == .info ? 1 : 0
        let dayNoticed = (finding.noticed ?? finding.firstSeen)?.number ?? .max
        // A server looks purchases up when it is notified, so other families follow the notifications.
        let notificationsFirst = subject.placeInDelivery != nil && family?.isNotification == false ? 1 : 0
        let outermostFirst = isOutermost ? 0 : 1
        let silentTypeFirst = field?.isStratum == true && subject.kind == .wentSilent ? 0 : 1
        return [
            failingFirst, dayNoticed, -finding.severity.rank, subject.placeInDelivery ?? 0, notificationsFirst,
            outermostFirst, silentTypeFirst, family?.number ?? -1, field?.id ?? .max,
        ]
    }

    private func belongs(_ finding: Finding, to leader: Finding) -> Bool {
        guard let began = finding.firstSeen, let leaderBegan = leader.firstSeen, began != firstDay,
            leaderBegan != firstDay,
            finding.isOpen == leader.isOpen
        else { return false }
        let (own, other) = (finding.subject, leader.subject)
        let daysApart = abs(began.distance(to: leaderBegan))
        // The longer a change took to show, the less sure is its first day.
        let doubt = min(Self.mostDaysApart, finding.noticed.map(began.distance) ?? 0)
        let sharesRecords = !finding.evidence.recordFamilies.isDisjoint(with: leader.evidence.recordFamilies)

        // A rare sort of record may take days to show what is wrong with a field.
        if let field = finding.fieldName, field == leader.fieldName, daysApart <= Self.mostDaysApart,
            other.kind == .ruleBroken
                ? [.ruleBroken, .wentSilent].contains(own.kind) : own.kind == other.kind && own.family != other.family
        {
            return true
        }
        if let place = own.placeInDelivery, let leaderPlace = other.placeInDelivery {
            return leaderPlace <= place && daysApart <= 1 + doubt
                && ([other] + leader.related).contains { mayShareDelivery(own, $0) }
        }
        guard daysApart <= doubt + (own.kind == .wentSilent || own.kind == .rateChanged ? 1 : 0) else { return false }
        // A rate in one family echoes the same rate in another, or a fault in the same records.
        if own.kind == .rateChanged, own.path == nil, own.family != nil {
            return other.kind == .rateChanged
                ? own.value == other.value : [.ruleBroken, .wentSilent].contains(other.kind) && sharesRecords
        }
        // A value that comes as another goes has replaced it.
        if own.kind == .valueAppeared, own.path == other.path, own.family == other.family { return true }
        guard own.kind == other.kind else { return false }
        // A signer, a replay or a rule shows in every family that has it.
        if own.kind == .signerChanged || own.kind == .replayed || (own.kind == .ruleBroken && own.value == other.value)
        {
            return true
        }
        guard own.path != nil, other.path != nil, own.kind != .unreadable else { return false }
        return sharesRecords || finding.fieldName == leader.fieldName
    }

    /// Two stores share only the team's own endpoint and export, and a fault there looks the same in both.
    private func mayShareDelivery(_ one: Finding.Subject, _ other: Finding.Subject) -> Bool {
        let families = [one, other].compactMap { $0.family.flatMap { schemas[$0] } }
        return families.count < 2 || families[0].store == families[1].store || families.allSatisfy(\.isNotification)
            || one.kind == other.kind
    }
}

extension Finding {
    /// The name of the field that it is about, whatever holds that.
    fileprivate var fieldName: Substring? { (subject.path ?? evidence.suspect)?.split(separator: ".").last }
}

extension Finding.Subject {
    /// Faults of delivery in the order of cause and echo: repeats arrive late, and late ones leave a gap. Nil for others.
    fileprivate var placeInDelivery: Int? {
        switch kind {
        case .deliveryRepeated: 0
        case .deliveryLate: 1
        case .gap where family == nil && value != "notifications": 2
        case .wentSilent where path == nil: 3
        case .gap: family == nil ? 4 : 5
        case .volumeChanged: 6
        default: nil
        }
    }
}
