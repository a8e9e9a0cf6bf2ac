import Foundation
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// One profile for each part and day, in a SQLite file.
package final class History {
    /// What became of one day of one part.
    package enum Outcome: Hashable, Sendable {
        case added, replaced
        /// The same rows are already there, under this part's name or another's.
        case skipped
        /// The stored day has more records.
        case kept
        /// Its rows are now stored under other days.
        case removed
    }

    package struct Entry: Hashable, Sendable {
        package let day: Day
        package let part: String
        package let records: Int
        let fingerprint: UInt128
    }

    private let database: Database
    private let schemas: SchemaSet

    package init(path: String, creating: Bool, schemas: SchemaSet) throws(HistoryError) {
        guard creating || FileManager.default.fileExists(atPath: path) else {
            throw HistoryError(path: path, cause: "there is no such history; scan --history makes one")
        }
        database = try Database(path: path, creating: creating)
        self.schemas = schemas
        try database.migrate()
    }

    /// Whether a file that starts with these bytes is a SQLite database with a history's application id.
    package static func isHistory(_ start: Bytes) -> Bool {
        start.hasPrefix("SQLite format 3") && start.dropFirst(68).hasPrefix("RcpW")
    }

    /// Stores the days of each part in one transaction, and returns the days of each outcome.
    package func store(_ parts: [(name: String, fileProfile: FileProfile)], allowingFewer: Bool) throws(HistoryError)
        -> [Outcome: [Day]]
    {
        try database.transaction { () throws(HistoryError) in
            var outcomes: [Outcome: [Day]] = [:]
            var stored = try entries()
            for (name, fileProfile) in parts {
                let outdated = try Redating(part: name, fileProfile: fileProfile).outdatedEntries(
                    among: stored, hasArrivalTimes: hasArrivalTimes)
                if !outdated.isEmpty { stored.removeAll(where: outdated.contains) }
                try remove(outdated)
                let profiles = fileProfile.profile.byDay
                let redated = Set(outdated.map(\.day))
                outcomes[.removed, default: []] += redated.subtracting(profiles.keys)
                for (day, profile) in profiles.sorted(by: { $0.key < $1.key }) {
                    let entry = Entry(
                        day: day, part: name, records: profile.recordCount,
                        fingerprint: fileProfile.fingerprints[day] ?? 0)
                    let outcome = try store(profile, as: entry, allowingFewer: allowingFewer)
                    outcomes[outcome == .added && redated.contains(day) ? .replaced : outcome, default: []].append(day)
                }
            }
            return outcomes
        }
    }

    private func hasArrivalTimes(_ entry: Entry) throws(HistoryError) -> Bool {
        var reader = ProfileReader(schemas: schemas)
        var clocks: [CellKey.Clock] = []
        try database.run(
            "SELECT day, part, profile FROM profiles WHERE day = ? AND part = ?", entry.day.description, entry.part
        ) { row throws(HistoryError) in
            clocks = try profile(in: row, using: &reader).cells.keys.compactMap(\.clock)
        }
        return clocks.contains(.arrival)
    }

    private func profile(in row: Database.Row, using reader: inout ProfileReader) throws(HistoryError) -> Profile {
        do { return try reader.read(row.bytes(2)) } catch {
            throw database.failure("\(row.bytes(0).text) of \(row.bytes(1).text): \(error)")
        }
    }

    private func remove(_ entries: some Sequence<Entry>) throws(HistoryError) {
        for entry in entries {
            try database.run(
                "DELETE FROM profiles WHERE day = ? AND part = ? AND fingerprint = ?", entry.day.description,
                entry.part, Hex.encode(entry.fingerprint))
        }
    }

    private func store(_ profile: Profile, as entry: Entry, allowingFewer: Bool) throws(HistoryError) -> Outcome {
        let day = entry.day.description
        let text = profile.encoded(schemas: schemas)[...].text
        let fingerprint = Hex.encode(entry.fingerprint)
        var isElsewhere = false
        try database.run(
            "SELECT 1 FROM profiles WHERE fingerprint = ? AND day = ? AND part != ?", fingerprint, day, entry.part
        ) { _ in isElsewhere = true }
        var stored: (records: Int, isSame: Bool)?
        // The same rows give another profile under other flags or schemas, and that one is then wanted.
        try database.run(
            "SELECT records, fingerprint = ? AND profile = ? FROM profiles WHERE day = ? AND part = ?", fingerprint,
            text, day, entry.part
        ) {
            stored = ($0.integer(0), $0.integer(1) == 1)
        }
        if isElsewhere || stored?.isSame == true { return .skipped }
        if let stored, stored.records > entry.records, !allowingFewer { return .kept }
        try database.run(
            "INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?)", day, entry.part, String(entry.records),
            fingerprint, text)
        return stored == nil ? .added : .replaced
    }

    /// The sum of all days but those `excluded`, with its bounds still to be enforced.
    package func profile(excluding excluded: Set<Day> = []) throws(HistoryError) -> Profile {
        var sum = Profile()
        var reader = ProfileReader(schemas: schemas)
        try database.run("SELECT day, part, profile FROM profiles") { row throws(HistoryError) in
            guard !excluded.contains(try day(in: row)) else { return }
            sum.merge(try profile(in: row, using: &reader))
        }
        return sum
    }

    package func entries() throws(HistoryError) -> [Entry] {
        var entries: [Entry] = []
        try database.run("SELECT day, part, records, fingerprint FROM profiles ORDER BY day, part") {
            row throws(HistoryError) in
            guard let fingerprint = UInt128(row.bytes(3).text, radix: 16) else {
                throw database.failure("the history is damaged: a row has no fingerprint")
            }
            entries.append(
                Entry(day: try day(in: row), part: row.bytes(1).text, records: row.integer(2), fingerprint: fingerprint)
            )
        }
        return entries
    }

    /// Removes the days before `day`, of one part or of all, and returns what it removed.
    package func prune(before day: Day, part: String?) throws(HistoryError) -> [Entry] {
        let removed = try database.transaction { () throws(HistoryError) in
            let old = try entries().filter { $0.day < day && (part == nil || $0.part == part) }
            try remove(old)
            return old
        }
        if !removed.isEmpty { try database.execute("VACUUM") }
        return removed
    }

    private func day(in row: Database.Row) throws(HistoryError) -> Day {
        guard let day = Day(row.bytes(0).text) else {
            throw database.failure("the history is damaged: a row has no day")
        }
        return day
    }
}
