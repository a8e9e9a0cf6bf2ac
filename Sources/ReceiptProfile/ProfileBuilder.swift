/// Adds records to a profile. Each thread has its own.
///
/// Most records have the same structure as an earlier one, so they are counted in groups.
package struct ProfileBuilder {
    private struct GroupKey: Hashable {
        let cell: CellKey
        /// Covers all the statistics of structure.
        let fingerprint: UInt64

        /// The rest of the cell's key has few values, and text is slow to hash.
        func hash(into hasher: inout Hasher) {
            hasher.combine(fingerprint &+ UInt64(truncatingIfNeeded: cell.day?.number ?? 0))
            if let app = cell.app { hasher.combine(app) }

        }
    }

    /// Records of one cell that have the same structure.
    private struct RecordGroup {
        var records: Tally = Tally()
        var cell: Cell = Cell()
    }

    private static let leastGrowth: Int = 20_000
    /// About how many entries a group has besides those of bounded sets.
    private static let entriesOfGroup: Int = 5

    private var ofStructure: [any StructureStatistic] = Cell.structureStatistics
    private var ofEachRecord: [any RecordStatistic] = Cell.recordStatistics
    private var profile: Profile = Profile()
    private var groups: [RecordGroup] = []
    private var places: [GroupKey: Int] = [:]
    /// Roughly how many entries have been added since bounds were last enforced, and how many may be.
    private var growth: Int = 0
    private var allowedGrowth: Int = ProfileBuilder.leastGrowth

    package init() {}

    package consuming func finish() -> Profile {
        moveGroupsToProfile()
        return profile
    }

    package mutating func add(_ record: ProfiledRecord) {
        var fingerprint: UInt64 = 0
        for index in ofStructure.indices { fingerprint.absorb(ofStructure[index].fingerprint(of: record)) }
        let key = GroupKey(cell: record.key, fingerprint: fingerprint)
        let place = places[key] ?? addGroup(of: record, under: key)
        groups[place].records.add(record)
        for index in ofEachRecord.indices { growth += ofEachRecord[index].collect(record, into: &groups[place].cell) }

        guard growth > allowedGrowth else { return }
        moveGroupsToProfile()
        // Enforcing bounds takes time in proportion to the profile, so a larger one does it more rarely.
        let entries = profile.cells.values.reduce(0) { $0 + $1.entryCount }
        allowedGrowth = max(Self.leastGrowth, entries / 4)
    }

    private mutating func addGroup(of record: ProfiledRecord, under key: GroupKey) -> Int {
        var group = RecordGroup()
        for index in ofStructure.indices { ofStructure[index].collect(record, into: &group.cell) }
        places[key] = groups.count
        groups.append(group)
        growth += Self.entriesOfGroup + group.cell.entryCount
        return groups.count - 1
    }

    private mutating func moveGroupsToProfile() {
        for (key, place) in places {
            var cell = groups[place].cell
            for statistic in ofStructure { statistic.setCounts(to: groups[place].records, in: &cell) }
            for statistic in ofEachRecord { statistic.completeGroup(in: &cell) }
            profile.add(cell, under: key.cell)
        }
        groups = []
        places = [:]
        growth = 0
        profile.enforceBounds()
    }
}
