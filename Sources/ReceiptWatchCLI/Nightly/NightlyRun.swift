import Foundation
import ReceiptAlerts
import ReceiptAnalysis
import ReceiptReports
import ReceiptSchemas
import ReceiptWire

/// The steps of `run`, in order. One that fails becomes a problem, and the others go on.
struct NightlyRun {
    private let settings: Settings
    private let isDry: Bool
    private var problems: [String] = []
    private var reports: [(path: String, format: ReportFormat)] = []
    private var destinations: [Destination] = []
    private var heartbeat: Endpoint?
    private var history: HistoryUpdate?

    private var historyPath: String {
        settings[.history] ?? settings.configuration?.resolved("history.db") ?? "history.db"
    }

    init(_ settings: Settings, isDry: Bool) {
        self.settings = settings
        self.isDry = isDry
        reports = attempt { try settings.reportFiles() } ?? []
        destinations = attempt { try settings.destinations() } ?? []
        heartbeat = attempt { try settings.heartbeat() } ?? nil
        problems += destinations.compactMap { destination in
            destination.endpoint.fault.map { "\(destination.name): \($0)" }
        }
    }

    private mutating func attempt<Result>(as step: String? = nil, _ work: () throws -> Result) -> Result? {
        do { return try work() } catch {
            problems.append((step.map { $0 + ": " } ?? "") + "\(error)")
            return nil
        }
    }

    mutating func perform() throws -> ExitStatus {
        let lock = attempt { [historyPath] in try RunLock(history: historyPath) }
        let copy =
            isDry ? FileManager.default.temporaryDirectory.appending(path: "receiptwatch-\(UUID()).db").path : nil
        defer {
            if let copy { unlink(copy) }
            withExtendedLifetime(lock) {}
        }
        let snapshots = pull()
        var report = judge(besides: snapshots, inCopy: copy)
        var outbox = Outbox(in: history, for: destinations)
        if isDry { return try show(report, outbox: &outbox) }

        report.news = outbox.news(in: report)
        let unwritten = write(report)
        report.problems += unwritten
        report.news = outbox.news(in: report)
        let late = send(report, from: &outbox)
        report.problems += late
        // The reports were written before it was known that these steps fail.
        if !unwritten.isEmpty || !late.isEmpty { _ = write(report) }
        try Terminal.show(
            ReportFormat.text.rendering(report, showsAll: try settings.isOn(.all), usesColor: Terminal.usesColor))
        report.problems.forEach(Terminal.complain)
        return ExitStatus(of: report)
    }

    /// Returns the paths of the snapshots. After a pull that fails, the last good one is judged.
    private mutating func pull() -> [String] {
        let pulls = attempt { [settings] in try settings.pulls() } ?? []
        for pull in pulls where !isDry {
            _ = attempt(as: "pull \(pull.operands[0])") { try Command.catalogPull.perform(pull) }
        }
        return pulls.compactMap { $0[.output] }
    }

    private mutating func judge(besides snapshots: [String], inCopy copy: String?) -> Report {
        let settings = settings
        let path = historyPath
        let analysis = attempt { try settings.analysis() }
        // Even if nothing can be judged, the history knows what has been said.
        history = attempt {
            if let copy, FileManager.default.fileExists(atPath: path) {
                try FileManager.default.copyItem(atPath: path, toPath: copy)
            }
            return try HistoryUpdate(
                path: path, copy: copy, part: nil, allowsFewer: false, schemas: analysis?.scan.schemas ?? SchemaSet())
        }
        guard var analysis, let history else { return unjudgedReport }
        analysis.threshold = settings.threshold
        analysis.includesTrends = reports.contains { $0.format == .html }
        analysis.failsOnlyOnNews = attempt { try settings.isOn(.failOnNew) } ?? false
        analysis.acceptances = attempt { try settings.acceptanceFile().acceptances } ?? []

        var request = NightlyRequest(
            history: history, drift: DriftRequest(traffic: Traffic.Input(files: [], history: copy ?? path)))
        request.since = attempt { try settings.day(.since) } ?? nil
        request.drift.expectations = attempt { try settings.expectations(schemas: analysis.scan.schemas) } ?? []
        request.drift.catalogs = attempt(as: "catalog") { try settings.catalogs(pulled: snapshots) } ?? nil
        let ownFiles =
            reports.map(\.path) + snapshots.flatMap { [$0, $0 + CatalogInput.previousEnding] }
            + (settings[.history] == nil ? [path, path + RunLock.ending] : [])
        let sources = attempt { try settings.nightlySources(besides: ownFiles) } ?? []
        request.sources = sources.compactMap { source in attempt { try source.get() } }
        request.problems = problems
        return attempt { try analysis.report(for: request) } ?? unjudgedReport
    }

    private var unjudgedReport: Report {
        var report = Report(today: settings.now.day)
        report.problems = problems
        return report
    }

    /// Returns the problems.
    private func write(_ report: Report) -> [String] {
        reports.compactMap { path, format in
            do {
                try OutputFile.write(format.rendering(report, showsAll: format == .text), to: path)
                return nil
            } catch {
                return "report \(error)"
            }
        }
    }

    /// Sends the alerts and calls the heartbeat. Returns the problems.
    private func send(_ report: Report, from outbox: inout Outbox) -> [String] {
        var late: [(text: String, destination: Destination?)] = []
        func remember(_ update: () throws -> Void) {
            do { try update() } catch {
                if !late.contains(where: { $0.text == "\(error)" }) { late.append(("\(error)", nil)) }
            }
        }
        remember { try outbox.takeIn(report) }
        for destination in destinations where destination.endpoint.fault == nil {
            guard let alert = outbox.alert(for: destination, of: report) else { continue }
            if let refusal = destination.send(alert) {
                late.append((refusal, destination))
            } else {
                remember { try outbox.markAsSent(to: destination) }
            }
        }
        if report.problems.isEmpty, late.isEmpty, let failure = heartbeat?.call() {
            late.append(("the heartbeat was not called: \(failure)", nil))
        }
        remember { [late] in try outbox.keep(late, of: report.today) }
        return late.map(\.text)
    }

    private func show(_ judged: Report, outbox: inout Outbox) throws -> ExitStatus {
        var report = judged
        report.news = outbox.news(in: report)
        try outbox.takeIn(report)
        let messages = destinations.map { destination in
            let body = outbox.alert(for: destination, of: report)?.body(in: destination.format)
            let text = body.map { $0["text"]?.string.map { $0 + "\n" } ?? $0.pretty }
            return text.map { "\(destination.name) would get:\n\($0)" } ?? "\(destination.name) would get nothing.\n"
        }
        let text = ReportFormat.text.rendering(report, showsAll: try settings.isOn(.all), usesColor: Terminal.usesColor)
        try Terminal.show(
            ([text] + messages + ["This was a dry run: nothing was pulled, stored, written or sent.\n"]).joined(
                separator: "\n"))
        return ExitStatus(of: report)
    }
}
