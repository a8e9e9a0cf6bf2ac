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

    private static let leastGrowth: Int = 20_000
    /// About how many entries a group has besides those of bounded sets.
    private static let entriesOfGroup: Int = 5

    private var ofStructure: [any StructureStatistic] = Cell.structureStatistics
    private var ofEachRecord: [any RecordStatistic]
    private var profile: Profile = Profile()
    /// For each group of records that have the same cell and structure, its place in `cells` and `tallies`.
    private var places: [GroupKey: Int] = [:]
    private var cells: [Cell] = []
    private var tallies: [Tally] = []
    /// Roughly how many entries have been added since bounds were last enforced, and how many may be.
    private var growth: Int = 0
    private var allowedGrowth: Int = ProfileBuilder.leastGrowth

    /// Without `countsContents` it leaves out what is counted of each record's contents, such as products and prices.
    package init(countsContents: Bool = true) {
        ofEachRecord = Cell.recordStatistics.filter { countsContents || !$0.isAboutContents }
    }

    package consuming func finish() -> Profile {
        moveGroupsToProfile()
        return profile
    }

    package mutating func add(_ record: ProfiledRecord) { add(contentsOf: [record]) }

    /// Each statistic takes all the records before the next does, so that its code stays in the processor's cache.
    package mutating func add(contentsOf records: [ProfiledRecord]) {
        var fingerprints = [UInt64](repeating: 0, count: records.count)
        for index in ofStructure.indices { ofStructure[index].absorbFingerprints(of: records, into: &fingerprints) }
        let groupOfRecord = records.indices.map { index in
            let key = GroupKey(cell: records[index].key, fingerprint: fingerprints[index])
            let place = places[key] ?? addGroup(of: records[index], under: key)
            tallies[place].add(records[index])
            return place
        }
        for index in ofEachRecord.indices {
            growth += ofEachRecord[index].collect(records, into: &cells, at: groupOfRecord)
        }

        guard growth > allowedGrowth else { return }
        moveGroupsToProfile()
        // Enforcing bounds takes time in proportion to the profile, so a larger one does it more rarely.
        let entries = profile.cells.values.reduce(0) { $0 + $1.entryCount }
        allowedGrowth = max(Self.leastGrowth, entries / 4)
    }

    private mutating func addGroup(of record: ProfiledRecord, under key: GroupKey) -> Int {
        var cell = Cell()
        for index in ofStructure.indices { ofStructure[index].collect(record, into: &cell) }
        places[key] = cells.count
        cells.append(cell)
        tallies.append(Tally())
        growth += Self.entriesOfGroup + cell.entryCount
        return cells.count - 1
    }

    private mutating func moveGroupsToProfile() {
        for (key, place) in places {
            var cell = cells[place]
            for statistic in ofStructure { statistic.setCounts(to: tallies[place], in: &cell) }
            for statistic in ofEachRecord { statistic.completeGroup(in: &cell) }
            profile.add(cell, under: key.cell)
        }
        cells = []
        tallies = []
        places = [:]
        growth = 0
        profile.enforceBounds()
    }
}
