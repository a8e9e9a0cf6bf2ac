import ReceiptDatabase
import ReceiptProfile

/// Finds the stored days whose rows a new scan has dated otherwise, as it does when a forgotten flag is added.
///
/// The older days of a rolling export, whose rows are no longer in the file, stay.
struct Redating {
    let part: String
    let fileProfile: FileProfile

    /// - Parameters:
    ///   - entries: All that the history holds, in order of day.
    ///   - hasArrivalTimes: Whether `--time-column` dated any record of a stored day.
    func outdatedEntries(
        among entries: [History.Entry], hasArrivalTimes: (History.Entry) throws(DatabaseError) -> Bool
    ) throws(DatabaseError) -> Set<History.Entry> {
        let ofWholeFile = Set(entriesWithAllRows(among: entries.filter { $0.part == part }))
        var outdated: Set<History.Entry> = []
        for entry in entries where entry.fingerprint != fileProfile.fingerprints[entry.day] {
            let hasSameRows = entry.fingerprint == fileProfile.fingerprintsWithoutTimeColumn[entry.day]
            if ofWholeFile.contains(entry) || hasSameRows {
                outdated.insert(entry)
            } else if wouldBeReplacedWithoutTimeColumn(entry), try !hasArrivalTimes(entry) {
                outdated.insert(entry)
            }
        }
        return outdated
    }

    /// A file that has grown since the last scan has other fingerprints, and at least as many rows on each day.
    private func wouldBeReplacedWithoutTimeColumn(_ entry: History.Entry) -> Bool {
        entry.part == part && entry.records <= fileProfile.recordsWithoutTimeColumn[entry.day, default: 0]
    }

    /// The run of days that together hold exactly the rows of the new scan. Fingerprints add up, so this is a run whose
    /// sum is that of the scan, whatever flags dated it.
    private func entriesWithAllRows(among entries: [History.Entry]) -> ArraySlice<History.Entry> {
        // Equal rows in the folders of two days did come twice, and no flag changes a folder's day.
        guard fileProfile.profile.cells.keys.contains(where: { $0.clock != .partition }) else { return [] }
        let ofDatedRows = fileProfile.fingerprints.values.reduce(0, &+)
        // The earlier flags may have dated the rows that have no day now.
        let wanted = [ofDatedRows &+ fileProfile.undatedFingerprint, ofDatedRows]
        var sum: UInt128 = 0
        var startsBySum: [UInt128: Int] = [:]
        for (place, entry) in entries.enumerated() {
            startsBySum[sum] = place
            sum &+= entry.fingerprint
            if let start = wanted.compactMap({ startsBySum[sum &- $0] }).first { return entries[start...place] }
        }
        return []
    }
}
