import ReceiptFindings
import ReceiptFormats
import ReceiptProfile
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// A profile, rearranged from cells into series over time.
struct Observations {
    /// The believable records of one family in production, by one clock.
    struct Flow: Hashable {
        let clock: CellKey.Clock?
        let family: String
    }

    typealias DatedCell = (slot: Int, isStale: Bool, cell: Cell)

    /// A slot is a place in every series, and this is the day of each.
    /// With a baseline, the first slot is all of that, and undated records have the next.
    let days: [Day?]
    let hasFixedBaseline: Bool
    private(set) var populations: [Population: [Series]] = [:]
    /// For the figures that are worked out from whole cells.
    private(set) var flows: [Flow: [DatedCell]] = [:]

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
        let daysWithoutSignatures = profile.daysWithoutSignatures
        // Cells that differ only in their day feed the same series, so the long keys are worked out once for them all.
        let alike = Dictionary(grouping: profile.cells.filter { $0.key.environment != .xcode }) { key, _ in
            var timeless = key
            timeless.day = nil
            return timeless
        }
        for (key, cells) in alike {
            let isAmongSigned = key.signature == .unsigned && signedFamilies.contains(key.family)
            let clock = hasFixedBaseline ? nil : key.clock
            var entries: [Cell.Part: [Series.Entry]] = [:]
            for (place, cell) in cells {
                guard let slot = slotOfDay(place.day) else { continue }
                let isProbablyNotFromStore =
                    isAmongSigned && place.day.flatMap { daysWithoutSignatures[key.family]?.contains($0) } != true
                cell.forEachPart(under: key, slot: slot, isEvidenceOfStore: !key.isStale && !isProbablyNotFromStore) {
                    part, entry in
                    if entry.records > 0 { entries[part, default: []].append(entry) }
                }
                if key.isBelievable, key.isProduction, !isProbablyNotFromStore, let family = key.family {
                    flows[Flow(clock: clock, family: family), default: []].append((slot, key.isStale, cell))
                }
            }
            for (part, entries) in entries {
                let population = Population(
                    clock: clock, isSandbox: key.environment == .sandbox && part.topic != .environments,
                    topic: part.topic)
                let subgroup = Subgroup(
                    label: part.label, app: key.app, recordFamily: key.family, stratum: key.stratum,
                    purchaseKind: key.purchaseKind, isSigned: key.signature == .valid)
                populations[population, default: []].append(Series(subgroup: subgroup, entries: entries))
            }
        }
    }
}
