import Foundation
import ReceiptDatabase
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

    /// What a reader wants besides the counts, which it gets for every day. Nil is nothing of that sort.
    package struct Needs: Sendable {
        /// The first day of which it wants slices and amounts.
        let detailsSince: Day?
        /// The first day on which it cares about a product.
        let productsSince: Day?

        package init(detailsSince: Day?, productsSince: Day?) {
            self.detailsSince = detailsSince
            self.productsSince = productsSince
        }
    }

    package struct Entry: Hashable, Sendable {
        package let day: Day
        package let part: String
        package let records: Int
        let fingerprint: UInt128
    }

    private static let remedy: String = "restore the history from a backup, or scan the dumps into a new one"

    let database: Database
    private let schemas: SchemaSet

    package init(path: String, creating: Bool, schemas: SchemaSet) throws(DatabaseError) {
        guard creating || FileManager.default.fileExists(atPath: path) else {
            throw DatabaseError(path: path, cause: "there is no such history; scan --history makes one")
        }
        database = try Database(path: path, creating: creating)
        self.schemas = schemas
        // A reader leaves an older format as it is, since it may have no right to write.
        if try database.format() == 0 || creating { try database.migrate() }
    }

    /// Whether a file that starts with these bytes is a SQLite database with a history's application id.
    package static func isHistory(_ start: Bytes) -> Bool {
        start.hasPrefix("SQLite format 3") && start.dropFirst(68).hasPrefix("RcpW")
    }

    /// Stores the days of each part in one transaction, and returns the days of each outcome.
    package func store(_ parts: [(name: String, fileProfile: FileProfile)], allowingFewer: Bool) throws(DatabaseError)
        -> [Outcome: [Day]]
    {
        try database.migrate()
        return try database.transaction { () throws(DatabaseError) in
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

    private func hasArrivalTimes(_ entry: Entry) throws(DatabaseError) -> Bool {
        var reader = ProfileReader(schemas: schemas)
        var clocks: [CellKey.Clock] = []
        try database.run(
            "SELECT day, part, profile FROM profiles WHERE day = ? AND part = ?", entry.day.description, entry.part
        ) { row throws(DatabaseError) in
            clocks = try profile(in: row, column: 2, using: &reader).cells.keys.compactMap(\.clock)
        }
        return clocks.contains(.arrival)
    }

    /// A day that was stored in format 1 is one whole profile as text. Later ones have a compressed one for each section.
    private func profile(in row: Query.Row, column: Int32, using reader: inout ProfileReader) throws(DatabaseError)
        -> Profile
    {
        func unreadable(_ cause: String) -> DatabaseError {
            database.failure("\(row.bytes(0).text) of \(row.bytes(1).text): \(cause)")
        }
        let stored = row.bytes(column)
        guard let text = ProfileReader.isProfile(stored) ? stored : stored.decompressed else {
            throw unreadable("the profile is damaged; \(Self.remedy)")
        }
        do { return try reader.read(text) } catch { throw unreadable(error.description) }
    }

    private func remove(_ entries: some Sequence<Entry>) throws(DatabaseError) {
        for entry in entries {
            try database.run(
                "DELETE FROM profiles WHERE day = ? AND part = ? AND fingerprint = ?", entry.day.description,
                entry.part, Hex.encode(entry.fingerprint))
        }
    }

    private func store(_ profile: Profile, as entry: Entry, allowingFewer: Bool) throws(DatabaseError) -> Outcome {
        let day = entry.day.description
        let sections = try Profile.Section.allCases.map { section throws(DatabaseError) in
            guard let frame = profile.encoded(schemas: schemas, section: section).compressed else {
                throw database.failure("out of memory")
            }
            return frame
        }
        let fingerprint = Hex.encode(entry.fingerprint)
        var isElsewhere = false
        try database.run(
            "SELECT 1 FROM profiles WHERE fingerprint = ? AND day = ? AND part != ?", fingerprint, day, entry.part
        ) { _ in isElsewhere = true }
        var stored: (records: Int, isSame: Bool)?
        // The same rows give another profile under other flags or schemas, and that one is then wanted.
        try database.run(
            """
            SELECT records, (fingerprint, profile, details, products) = (?1, ?4, ?5, ?6)
            FROM profiles WHERE day = ?2 AND part = ?3
            """, fingerprint, day, entry.part, blobs: sections
        ) {
            stored = ($0.integer(0), $0.integer(1) == 1)
        }
        if isElsewhere || stored?.isSame == true { return .skipped }
        if let stored, stored.records > entry.records, !allowingFewer { return .kept }
        try database.run(
            "INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?, ?, ?)", day, entry.part, String(entry.records),
            fingerprint, blobs: sections)
        return stored == nil ? .added : .replaced
    }

    /// The sum of all days but those `excluded`, with its bounds still to be enforced.
    package func profile(_ needs: Needs, excluding excluded: Set<Day> = []) throws(DatabaseError) -> Profile {
        var sum = Profile()
        var reader = ProfileReader(schemas: schemas)
        reader.paymentsSince = needs.productsSince
        // SQLite reads a long column only if it is asked for.
        let sections =
            try database.format() < 2
            ? "NULL, NULL" : "CASE WHEN day >= ?1 THEN details END, CASE WHEN ?2 != '' THEN products END"
        let query = "SELECT day, part, profile, \(sections), ?1, ?2 FROM profiles"
        try database.run(query, needs.detailsSince?.description ?? "never", needs.productsSince?.description ?? "") {
            row throws(DatabaseError) in
            let day = try day(in: row)
            guard !excluded.contains(day) else { return }
            var stored = try profile(in: row, column: 2, using: &reader)
            for column: Int32 in [3, 4] where row.hasValue(column) {
                stored.merge(try profile(in: row, column: column, using: &reader))
            }
            if needs.detailsSince.map({ day < $0 }) ?? true { stored.removeDetails() }
            stored.removeProducts(endedBefore: needs.productsSince)
            sum.merge(stored)
        }
        return sum
    }

    package func entries() throws(DatabaseError) -> [Entry] {
        var entries: [Entry] = []
        try database.run("SELECT day, part, records, fingerprint FROM profiles ORDER BY day, part") {
            row throws(DatabaseError) in
            guard let fingerprint = UInt128(row.bytes(3).text, radix: 16) else {
                throw damage("a row has no fingerprint")
            }
            guard (0...Profile.largestCount).contains(row.integer(2)) else {
                throw damage("a row has no valid number of records")
            }
            entries.append(
                Entry(day: try day(in: row), part: row.bytes(1).text, records: row.integer(2), fingerprint: fingerprint)
            )
        }
        return entries
    }

    /// Removes the days before `day`, of one part or of all, and returns what it removed.
    package func prune(before day: Day, part: String?) throws(DatabaseError) -> [Entry] {
        let removed = try database.transaction { () throws(DatabaseError) in
            let old = try entries().filter { $0.day < day && (part == nil || $0.part == part) }
            try remove(old)
            return old
        }
        if !removed.isEmpty { try database.execute("VACUUM") }
        return removed
    }

    private func damage(_ cause: String) -> DatabaseError {
        database.failure("the history is damaged: \(cause); \(Self.remedy)")
    }

    private func day(in row: Query.Row) throws(DatabaseError) -> Day {
        guard let day = Day(row.bytes(0).text) else {
            throw damage("a row has no day")
        }
        return day
    }
}
