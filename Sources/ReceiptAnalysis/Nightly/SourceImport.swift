import ReceiptDumps
import ReceiptFindings
import ReceiptProfile
import ReceiptScan
import ReceiptWire

/// Reads what one source has that the history lacks, and stores it.
///
/// A file or day is marked as done only after it is stored. So after a kill it is read again, which changes nothing.
struct SourceImport {
    /// A warehouse may be late, so a day that gave no rows is asked for again for so long.
    private static let daysOfPatience: Int = 3
    /// A command that fails so often in a row is broken, and the other days would only wait for it.
    private static let mostFailuresInRow: Int = 3
    private static let mostMissedDays: Int = 366

    private let source: NightlySource
    private let update: HistoryUpdate
    private var scan: Scan
    private let yesterday: Day
    private var state: SourceState

    private(set) var judgement: Judgement = Judgement()
    private(set) var summaries: [SourceSummary] = []
    private(set) var actions: [String] = []

    /// `since` is the first day to ask a command for, in place of those that it has missed.
    init(of source: NightlySource, into update: HistoryUpdate, state: JSON?, since: Day?, analysis: Analysis) {
        self.source = source
        self.update = update
        self.state = SourceState(state)
        yesterday = analysis.today.advanced(by: -1)
        scan = analysis.scan
        scan.options = source.options
        scan.keepsFileProfiles = true
        // Only the history is judged, and it takes no record without a day.
        scan.examiner.fallbackDay = yesterday
        do {
            switch source.origin {
            case .files(let files): try importFiles(files)
            case .commandForEachDay(let command): try importDays(of: command, since: since)
            case .command(let command): judgement.problems += try store([command], as: source.name).problems
            }
            try save()
        } catch {
            judgement.problems.append("\(error)")
        }
        if judgement.problems.isEmpty {
            checkAge(mostDaysOld: source.mostDaysOld ?? Analysis.defaultMostDaysOld, today: analysis.today)
        }
        judgement.problems = judgement.problems.map { "source \(source.name): \($0)" }
    }

    static func stateKey(of source: NightlySource) -> String { "source " + source.name }

    private func save() throws { try update.history.updateRunState([Self.stateKey(of: source): state.json]) }

    private mutating func importFiles(_ files: [DumpFile]) throws {
        let marks = files.map {
            (name: update.name(ofFile: $0.path), mark: "\($0.size) \($0.lastChange) \(source.settingsHash)")
        }
        let unread = files.indices.filter { files[$0].size == 0 || state.files[marks[$0].name] != marks[$0].mark }
        let result = try store(unread.map { files[$0] }, as: nil)
        judgement.problems += result.problems
        let broken = Set(zip(unread, result.sources).filter { !$1.isWhole || $1.records == 0 }.map(\.0))
        // Files that are gone are forgotten, and their days stay.
        state.files = Dictionary(marks.indices.filter { !broken.contains($0) }.map { marks[$0] }) { first, _ in first }
        if unread.count < files.count {
            actions.append(
                "source \(source.name): passed over \((files.count - unread.count).counting("file")) already stored")
        }
    }

    private mutating func importDays(of command: (Day) -> CommandSource, since: Day?) throws {
        let first = since ?? state.lastAsked?.advanced(by: 1) ?? yesterday
        let earliest = yesterday.advanced(by: 1 - Self.mostMissedDays)
        if since != nil { state.missedDays = [] }
        state.missedDays.formUnion(stride(from: max(first, earliest), through: yesterday, by: 1))
        state.missedDays = state.missedDays.filter { $0 >= earliest }.union([yesterday])
        state.lastAsked = max(state.lastAsked ?? yesterday, yesterday)
        try save()

        var failures: [(day: Day, problem: String)] = []
        var failuresInRow = 0
        // The newest first, so that an old day that can no longer be had does not keep them away.
        for day in state.missedDays.filter({ $0 <= yesterday }).sorted(by: >)
        where failuresInRow < Self.mostFailuresInRow {
            let output = command(day)
            let result = try store([output], as: output.name)
            failures += result.problems.map { (day, $0) }
            failuresInRow = result.problems.isEmpty ? 0 : failuresInRow + 1
            let mayBeLate = result.profile.recordCount == 0 && day.distance(to: yesterday) < Self.daysOfPatience
            guard result.problems.isEmpty, !mayBeLate else { continue }
            state.missedDays.remove(day)
            try save()
        }
        report(failures)
    }

    /// The problem has the same words on each night of an outage, so that it is news only once.
    private mutating func report(_ failures: [(day: Day, problem: String)]) {
        guard let (day, problem) = failures.last else { return }
        let firstMissed = failures.count < Self.mostFailuresInRow ? day : state.missedDays.min() ?? day
        let cause = problem.dropFirst("\(source.name)/\(day): ".count)
        judgement.problems.append("\(cause), and \(firstMissed) is the first day that is missing for it")
        guard failures.count > 1 else { return }
        judgement.unjudged.append(
            "\(state.missedDays.count.counting("day")) of source \(source.name), which will be asked for again")
    }

    /// Without a `part`, each file is one.
    private mutating func store(_ inputs: [any RecordSource], as part: String?) throws -> Scan.Result {
        let result = try scan.run(inputs)
        var update = update
        update.part = part
        actions += try update.store(result)
        summaries += result.sources
        var stored = Profile()
        for (summary, file) in zip(result.sources, result.fileProfiles) where summary.isWhole {
            stored.merge(file.profile)
        }
        state.newestDay = later(
            state.newestDay, stored.production.days.filter { $0 <= yesterday.advanced(by: 2) }.max())
        let undated = stored.keeping { $0.clock == .given && $0.family != nil }.recordCount
        if undated > 0 {
            judgement.unjudged.append(
                "when \(undated.counting("record")) of source \(source.name) came: without a time-column they count as yesterday's"
            )
        }
        return result
    }

    /// The other sources would keep the history fresh.
    private mutating func checkAge(mostDaysOld: Int, today: Day) {
        guard let newest = state.newestDay else {
            let advice = summaries.lazy.compactMap(\.advice).first.map { "; \($0)" } ?? ""
            return judgement.problems.append("it has given no believable record yet" + advice)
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
