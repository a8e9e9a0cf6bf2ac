import ReceiptWire

/// Whether the export behind a profile is still running.
extension Profile {
    /// So few records of one sort may be strays, and say nothing of the export.
    private static let mostStrayRecords: Int = 4

    /// The records that show on which days the export ran.
    private var evidenceOfExport: Profile {
        let production = current.keeping(\.isProduction)
        guard !production.cells.isEmpty else {
            let hasProduction = keeping { $0.family != nil && $0.isProduction }.recordCount > Self.mostStrayRecords
            return hasProduction ? production : current
        }
        return production.withoutStrayUnsignedRecords
    }

    /// Anybody can write unsigned JSON. Where a family mostly comes signed, a day needs more than a few such records.
    package var withoutStrayUnsignedRecords: Profile {
        let signedFamilies = mostlySignedFamilies
        func isDoubtful(_ key: CellKey) -> Bool { key.signature != .valid && signedFamilies.contains(key.family) }
        let doubtful = keeping { $0.isBelievable && isDoubtful($0) }.byDay.mapValues(\.recordCount)
        return keeping { key in
            guard isDoubtful(key), let day = key.day else { return true }
            return doubtful[day, default: 0] > Self.mostStrayRecords
        }
    }

    /// For each family, the days on which it came only unsigned, and more than a few strays did. The team then stores
    /// no signatures, since no forger can keep the signed records away.
    package var daysWithoutSignatures: [String?: Set<Day>] {
        var counts: [String?: [Day: (signed: Int, unsigned: Int)]] = [:]
        for (key, cell) in cells where key.isBelievable {
            guard let day = key.day else { continue }
            if key.signature == .valid { counts[key.family, default: [:]][day, default: (0, 0)].signed += cell.records }
            if key.signature == .unsigned {
                counts[key.family, default: [:]][day, default: (0, 0)].unsigned += cell.records
            }
        }
        return counts.mapValues {
            Set($0.filter { $0.value.signed == 0 && $0.value.unsigned > Self.mostStrayRecords }.keys)
        }
    }

    /// The families of which most believable records have a valid signature.
    package var mostlySignedFamilies: Set<String?> {
        var lead: [String?: Int] = [:]
        for (key, cell) in cells where key.isBelievable {
            lead[key.family, default: 0] += key.signature == .valid ? cell.records : -cell.records
        }
        return Set(lead.filter { $0.value > 0 }.keys)
    }

    /// Why the export looks dead, if it does. Neither a forgery nor a trickle from the sandbox keeps it alive.
    package func ageProblem(mostDaysOld limit: Int, today: Day) -> String? {
        guard recordCount > 0 else { return nil }
        let evidenceOfExport = evidenceOfExport
        guard let newest = evidenceOfExport.newestDay(today: today) else {
            return evidenceOfExport.cells.isEmpty
                ? "no record of production is believable and freshly signed, so none shows that the export is running"
                : "no record has a day to hold against --max-age; give --time-column or --day"
        }
        guard newest.distance(to: today) > limit else { return nil }
        let age = "is of \(newest), more than \(limit.counting("day")) ago; is the export running?"
        guard days.contains(where: { $0 > newest && $0 <= today }) else { return "the newest record \(age)" }
        return "the newest believable record of production \(age)"
    }

    /// Why there is nothing to judge, if that is so. An input that failed already explains why there are no records.
    package func emptinessProblem(besides problems: [String]) -> String? {
        guard !cells.keys.contains(where: { $0.family != nil }) else { return nil }
        guard recordCount == 0 else { return "no record is of any known family" }
        return problems.isEmpty ? "there are no records" : nil
    }
}
