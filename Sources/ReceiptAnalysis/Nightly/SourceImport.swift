import ReceiptDumps
import ReceiptFindings
import ReceiptProfile
import ReceiptScan
import ReceiptWire

/// Reads what one source has that the history lacks, and stores it.
///
/// A file or day is marked as done only after it is stored. So after a kill it is read again, which changes nothing.
struct SourceImport {
    /// A warehouse may be late, so a day that gave no rows is asked for on so many nights.
    private static let nightsForEmptyDay: Int = 3
    /// A command that fails so often in a row is broken, and the other days would only wait for it.
    private static let mostFailuresInRow: Int = 3

    private let source: NightlySource
    private let update: HistoryUpdate
    private var scan: Scan
    private let today: Day
    private var state: SourceState

    private(set) var judgement: Judgement = Judgement()
    private(set) var summaries: [SourceSummary] = []
    private(set) var actions: [String] = []
    private(set) var hasSettingsMistake: Bool = false

    private var yesterday: Day { today.advanced(by: -1) }

    init(of source: NightlySource, into update: HistoryUpdate, state: JSON?, analysis: Analysis) {
        self.source = source
        self.update = update
        self.state = SourceState(state)
        today = analysis.today
        scan = analysis.scan
        scan.options = source.options
        scan.keepsFileProfiles = true
        // Only the history is judged, and it takes no record without a day.
        scan.examiner.fallbackDay = yesterday
    }

    /// `since` is the first day to ask a command for, in place of those that it has missed.
    mutating func run(since: Day?) {
        do {
            switch source.origin {
            case .files(let files): try importFiles(files)
            case .commandForEachDay(let command): try importDays(of: command, since: since)
            case .command(let command): judgement.problems += try store(command).causes
            }
            try save()
        } catch {
            hasSettingsMistake = error is SettingsMistake
            judgement.problems.append("\(error)")
        }
        if judgement.problems.isEmpty { checkAge() }
        judgement.problems = judgement.problems.map { "source \(source.name): \($0)" }
    }

    static func stateKey(of source: NightlySource) -> String { "source " + source.name }

    private func save() throws { try update.history.setRunState(state.json, for: Self.stateKey(of: source)) }

    private mutating func importFiles(_ files: [DumpFile]) throws {
        let stamps = files.map {
            (name: update.name(ofFile: $0.path), stamp: "\($0.size) \($0.lastChange) \(source.settingsHash)")
        }
        let unread = files.indices.filter { files[$0].size == 0 || state.files[stamps[$0].name] != stamps[$0].stamp }
        let result = try store(unread.map { files[$0] }, as: nil)
        judgement.problems += result.problems
        let broken = Set(zip(unread, result.sources).filter { !$1.isWhole || $1.records == 0 }.map(\.0))
        // Files that are gone are forgotten, and their days stay.
        state.files = Dictionary(stamps.indices.filter { !broken.contains($0) }.map { stamps[$0] }) { first, _ in first
        }
        if unread.count < files.count {
            actions.append(
                "source \(source.name): passed over \((files.count - unread.count).counting("file")) already stored")
        }
    }

    private mutating func importDays(of command: (Day) -> CommandSource, since: Day?) throws {
        let possible = NightlyRequest.daysToAskFor(on: today)
        let first = max(since ?? state.lastAsked?.advanced(by: 1) ?? yesterday, possible.lowerBound)
        let stillMissed: Set<Day> = since == nil ? state.missedDays.filter(possible.contains) : []
        state.missedDays = stillMissed.union(stride(from: first, through: yesterday, by: 1)).union([yesterday])
        state.lastAsked = yesterday
        try save()

        var failures: [(day: Day, cause: String)] = []
        var emptyDays: [Day] = []
        var failuresInRow = 0
        // The newest first, so that an old day that can no longer be had does not keep them away.
        for day in state.missedDays.sorted(by: >) where failuresInRow < Self.mostFailuresInRow {
            let (records, causes) = try store(command(day))
            failures += causes.map { (day, $0) }
            failuresInRow = causes.isEmpty ? 0 : failuresInRow + 1
            guard causes.isEmpty else { continue }
            if records == 0 { emptyDays.append(day) }
            guard records > 0 || !mayStillCome(day) else { continue }
            state.missedDays.remove(day)
            try save()
        }
        if let oldest = emptyDays.last, oldest < yesterday {
            judgement.unjudged.append(
                "\(emptyDays.count.counting("day")) of source \(source.name), from \(oldest): its command gave no rows")
        }
        report(failures)
    }

    /// Whether a day that gave no rows is asked for again. While no later day has any, the warehouse may be stuck.
    private func mayStillCome(_ day: Day) -> Bool {
        day.distance(to: today) < Self.nightsForEmptyDay || state.newestDay.map { day > $0 } == true
    }

    /// The problem has the same words on each night of an outage, so that it is news only once.
    private mutating func report(_ failures: [(day: Day, cause: String)]) {
        guard let (day, cause) = failures.last else { return }
        let firstMissed = failures.count < Self.mostFailuresInRow ? day : state.missedDays.min() ?? day
        judgement.problems.append("\(cause) (the first missing day is \(firstMissed))")
        guard failures.count > 1 else { return }
        judgement.unjudged.append(
            "\(state.missedDays.count.counting("day")) of source \(source.name), which will be asked for again")
    }

    /// `causes` says why it failed, if it did.
    private mutating func store(_ output: CommandSource) throws -> (records: Int, causes: [String]) {
        let result = try store([output], as: output.name)
        return (result.profile.recordCount, result.problems.map { String($0.trimmingPrefix("\(output.name): ")) })
    }

    /// Without a `part`, each file is one.
    private mutating func store(_ inputs: [any RecordSource], as part: String?) throws -> Scan.Result {
        let result = try scan.run(inputs)
        try requireSoundSettings(giving: result.profile)
        var update = update
        update.part = part
        let (done, keptDays) = try update.store(result)
        actions += done
        if let day = keptDays.max() {
            judgement.unjudged.append(
                "the latest rows of \(day) in source \(source.name): they are fewer than it gave before, so those were kept"
            )
        }
        summaries += result.sources
        var stored = Profile()
        for (summary, file) in zip(result.sources, result.fileProfiles) where summary.isWhole {
            stored.merge(file.profile)
        }
        state.newestDay = later(
            state.newestDay, stored.production.days.filter { $0 <= today.advanced(by: 1) }.max())
        let undated = stored.keeping { $0.clock == .given && $0.family != nil }.recordCount
        if undated > 0 {
            judgement.unjudged.append(
                "when \(undated.counting("record")) of source \(source.name) came: without a time-column they count as yesterday's"
            )
        }
        return result
    }

    /// A slip in `app` or `column` would otherwise replace good days, and end every finding that they show.
    private mutating func requireSoundSettings(giving profile: Profile) throws(SettingsMistake) {
        guard profile.recordCount > 0 else { return }
        let settings = String(source.settingsHash)
        let haveChanged = state.newestDay != nil && state.settings ?? settings != settings
        if haveChanged, let mistake = SettingsMistake(in: profile) { throw mistake }
        state.settings = settings
    }

    /// The age of the whole history would not show that one source has stopped.
    private mutating func checkAge() {
        let mostDaysOld = source.mostDaysOld ?? Analysis.defaultMostDaysOld
        guard let newest = state.newestDay else {
            let advice = summaries.lazy.compactMap(\.advice).first ?? "check what its path or command gives"
            return judgement.problems.append("it has given no believable record yet; " + advice)
        }
        if newest.distance(to: today) > mostDaysOld {
            judgement.problems.append(
                "its newest record is of \(newest), more than \(mostDaysOld.counting("day")) ago; is its export running?"
            )
        } else if newest < yesterday {
            judgement.unjudged.append("yesterday in source \(source.name): its newest record is of \(newest)")
        }
    }
}
