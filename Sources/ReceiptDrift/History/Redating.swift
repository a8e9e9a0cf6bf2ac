import ReceiptScan
import ReceiptWire

/// Finds the stored days whose rows a new scan has dated otherwise, as it does when a forgotten flag is added.
///
/// Only fingerprints decide, so the older days of a rolling export, whose rows are no longer in the file, stay.
struct Redating {
    let part: String
    let portion: Portion

    /// `entries` are all that the history holds, in order of day.
    func outdatedEntries(among entries: [History.Entry]) -> [History.Entry] {
        let ofWholeFile = Set(entriesWithAllRows(among: entries.filter { $0.part == part }))
        return entries.filter { entry in
            guard entry.fingerprint != portion.fingerprints[entry.day] else { return false }
            return ofWholeFile.contains(entry) || entry.fingerprint == portion.fingerprintsWithoutTimeColumn[entry.day]
        }
    }

    /// The run of days that together hold exactly the rows of the new scan. Fingerprints add up, so this is a run whose
    /// sum is that of the scan, whatever flags dated it.
    private func entriesWithAllRows(among entries: [History.Entry]) -> ArraySlice<History.Entry> {
        // Equal rows in the folders of two days did come twice, and no flag changes a folder's day.
        guard portion.profile.cells.keys.contains(where: { $0.clock != .partition }) else { return [] }
        let wanted = portion.fingerprints.values.reduce(0, &+)
        var sum: UInt128 = 0
        var startsBySum: [UInt128: Int] = [:]
        for (place, entry) in entries.enumerated() {
            startsBySum[sum] = place
            sum &+= entry.fingerprint
            if let start = startsBySum[sum &- wanted] { return entries[start...place] }
        }
        return []
    }
}
