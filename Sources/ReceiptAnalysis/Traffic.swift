import ReceiptDumps
import ReceiptHistory
import ReceiptProfile
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// The sum of dumps, profiles and histories.
package struct Traffic {
    /// Where it is read from.
    package struct Input {
        /// Dumps, profiles and histories, which are told apart by their first bytes.
        package var files: [any RecordSource]
        /// The path of one more history.
        package var history: String?
        /// That history, if it is open already. In a dry run it is a copy of the file at the path.
        fileprivate var opened: History?

        package init(files: [any RecordSource], history: String? = nil) {
            self.files = files
            self.history = history
        }

        /// The history that `update` stores in.
        init(storedBy update: HistoryUpdate) {
            self.init(files: [], history: update.path)
            opened = update.history
        }
    }

    /// What a job wants of a history besides the counts of each day.
    struct Needs {
        var hasDetails: Bool = false
        var productsSince: Day?
    }

    package private(set) var profile: Profile
    private(set) var sources: [SourceSummary] = []
    /// The inputs that could not be read in full, and why.
    private(set) var problems: [String] = []
    private(set) var firstHistory: String?

    package init(_ profile: Profile) { self.profile = profile }

    /// A day of the other files takes the place of a history's if it has at least as many records. Otherwise both count.
    init(loading input: Input, with scan: Scan, needs: Needs = Needs()) throws {
        var histories = input.history.map { [$0] } ?? []
        var others: [any RecordSource] = []
        for source in input.files {
            guard let file = source as? DumpFile, History.isHistory(file.firstBytes) else {
                others.append(source)
                continue
            }
            if !histories.contains(where: { DumpFile.isSameFile($0, file.path) }) { histories.append(file.path) }
        }
        self.init(Profile())
        if !others.isEmpty {
            let result = try scan.run(others)
            profile = result.profile
            sources = result.sources
            problems = result.problems
        }
        let recordsInFiles = profile.byDay.mapValues(\.recordCount)
        for path in histories {
            let opened = path == input.history ? input.opened : nil
            let history = try opened ?? History(path: path, creating: false, schemas: scan.schemas)
            try add(history, at: path, besides: recordsInFiles, needs: needs, today: scan.examiner.now.day)
        }
        profile.enforceBounds()
        profile = profile.restricted(by: scan.examiner.checker)
        firstHistory = histories.first
    }

    private mutating func add(
        _ history: History, at path: String, besides recordsInFiles: [Day: Int], needs: Needs, today: Day
    ) throws {
        let recordsStored = try history.entries().reduce(into: [Day: Int]()) { $0[$1.day, default: 0] += $1.records }
        let covered = Set(recordsStored.filter { day, count in recordsInFiles[day, default: 0] >= count }.keys)
        let newest = Set(recordsStored.keys).newest(today: today)
        let detailsSince = needs.hasDetails ? newest?.advanced(by: 1 - Profile.daysOfDetails) : nil
        let stored = try history.profile(
            History.Needs(detailsSince: detailsSince, productsSince: needs.productsSince), excluding: covered)
        var source = SourceSummary(path: path)
        source.layout =
            covered.isEmpty ? "history" : "history, less \(covered.count.counting("day")) that the files cover"
        source.records = stored.recordCount
        sources.append(source)
        profile.merge(stored)
    }
}
