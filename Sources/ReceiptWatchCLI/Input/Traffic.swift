import Foundation
import ReceiptDrift
import ReceiptDumps
import ReceiptFindings
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// The sum of dumps, profiles and histories, which are told apart by their first bytes.
struct Traffic {
    private(set) var profile: Profile = Profile()
    private(set) var sources: [Report.Source] = []
    private(set) var problems: [String] = []
    private var firstHistory: String?

    /// A day of the other files takes the place of a history's if it has at least as many records. Otherwise both count.
    init(at paths: [String], history: String? = nil, scan: Scan, settings: Settings) throws {
        let schemas = scan.examiner.reader.schemas
        var histories = history.map { [$0] } ?? []
        var others: [DumpFile] = []
        for file in try settings.dumps(at: paths) {
            if !History.isHistory(file.firstBytes) {
                others.append(file)
            } else if !histories.contains(where: { DumpFile.isSameFile($0, file.path) }) {
                histories.append(file.path)
            }
        }
        if !others.isEmpty {
            let result = try scan.runShowingProgress(others)
            profile = result.profile
            sources = result.sources
            problems = result.problems
        }
        let given = profile.byDay.mapValues(\.recordCount)
        for path in histories {
            let history = try History(path: path, creating: false, schemas: schemas)
            let stored = try history.entries().reduce(into: [Day: Int]()) { $0[$1.day, default: 0] += $1.records }
            let covered = Set(stored.filter { given[$0.key] ?? 0 >= $0.value }.keys)
            add(
                try history.profile(excluding: covered), from: path,
                layout: "history"
                    + (covered.isEmpty ? "" : ", less \(covered.count.counting("day")) that the files cover"))
        }
        profile.enforceBounds()
        profile = profile.restricted(toApps: scan.examiner.apps)
        firstHistory = histories.first
    }

    private mutating func add(_ stored: Profile, from path: String, layout: String) {
        var source = Report.Source(path: path)
        source.layout = layout
        source.records = stored.recordCount
        sources.append(source)
        profile.merge(stored)
    }

    /// A dead export must not look like a quiet one. Files may well be old on purpose, so they need `--max-age`.
    mutating func requireRecent(_ settings: Settings) throws(Failure) {
        guard firstHistory != nil || settings[.maxAge] != nil else { return }
        let limit = try settings.mostDaysOld()
        guard let problem = profile.ageProblem(mostDaysOld: limit, today: settings.now.day) else { return }
        problems.append((firstHistory.map { $0 + ": " } ?? "") + problem)
    }
}
