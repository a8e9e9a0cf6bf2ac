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
    private let since: Day?
    private var problems: [String] = []
    private var reports: [(path: String, format: ReportFormat)] = []
    private var destinations: [Destination] = []
    private var heartbeat: Endpoint?
    private var history: HistoryUpdate?

    private static let defaultReconcileDays: Int = 14

    private var historyPath: String {
        settings[.history] ?? settings.pathBesideConfiguration("history.db")
    }

    init(_ settings: Settings, isDry: Bool, since: Day?) {
        self.settings = settings
        self.isDry = isDry
        self.since = since
        problems = [settings.configuration?.mistake?.description].compactMap(\.self)
        reports = successes(of: settings.reportFiles)
        destinations = successes(of: settings.destinations)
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

    private mutating func successes<Item>(of items: [Result<Item, Failure>]) -> [Item] {
        items.compactMap { item in attempt { try item.get() } }
    }

    mutating func perform() throws -> ExitStatus {
        // A dry run leaves no file behind. Where there is no lock yet, no other run is at work.
        let needsLock = !isDry || FileManager.default.fileExists(atPath: historyPath + RunLock.ending)
        let lock = needsLock ? attempt { [historyPath] in try RunLock(history: historyPath) } : nil
        let copy =
            isDry ? FileManager.default.temporaryDirectory.appending(path: "receiptwatch-\(UUID()).db").path : nil
        defer {
            if let copy { unlink(copy) }
            withExtendedLifetime(lock) {}
        }
        pull()
        var report = judge(inCopy: copy)
        var outbox = Outbox(in: history, for: destinations)
        report.news = outbox.news(in: report)
        if isDry { return try show(report, and: outbox.preview(of: report)) }

        let unwritten = write(report)
        if !unwritten.isEmpty {
            report.problems += unwritten
            report.news = outbox.news(in: report)
        }
        let undelivered = outbox.deliver(report, heartbeat: heartbeat)
        report.problems += undelivered
        // The reports were written before it was known that these steps fail.
        if !unwritten.isEmpty || !undelivered.isEmpty { _ = write(report) }
        try Terminal.show(textForTerminal(of: report))
        report.problems.forEach(Terminal.complain)
        return ExitStatus(of: report)
    }

    /// After a pull that fails, the last good snapshot is judged.
    private mutating func pull() {
        for pull in successes(of: settings.pulls) where !isDry {
            _ = attempt(as: "pull \(pull.operands[0])") { try Command.catalogPull.perform(pull) }
        }
    }

    private mutating func judge(inCopy copy: String?) -> Report {
        let settings = settings
        let path = historyPath
        let analysis = attempt { try settings.analysis() }
        // Even if nothing can be judged, the history knows what has been said.
        history = attempt {
            if let copy, FileManager.default.fileExists(atPath: path) {
                try FileManager.default.copyItem(atPath: path, toPath: copy)
            }
            return try HistoryUpdate(
                path: path, copy: copy, part: nil, allowsFewer: settings.isOn(.allowFewer),
                schemas: analysis?.scan.schemas ?? SchemaSet())
        }
        // With a mistyped key, the days could be stored wrongly. They are made up for once it is mended.
        guard var analysis, let history, settings.configuration?.mistake == nil else { return unjudgedReport }
        analysis.threshold = settings.threshold
        analysis.includesTrends = reports.contains { $0.format == .html }
        analysis.failsOnlyOnNews = attempt { try settings.isOn(.failOnNew) } ?? false
        analysis.acceptances = attempt { try settings.acceptanceFile().acceptances } ?? []

        var request = NightlyRequest(history: history)
        request.since = since
        request.drift.expectations = attempt { try settings.expectations(schemas: analysis.scan.schemas) } ?? []
        request.drift.catalogs = attempt(as: "catalog") { try settings.catalogs() } ?? nil
        let ownFiles =
            reports.map(\.path) + settings.snapshotPaths.flatMap { [$0, $0 + CatalogInput.previousEnding] }
            + (settings[.history] == nil ? [path, path + RunLock.ending] : [])
        request.sources = successes(of: settings.nightlySources(besides: ownFiles))
        request.reconciliation =
            attempt(as: "reconcile") { [isDry] in
                var reconciliation = try settings.reconcileRequest(on: [])
                guard reconciliation.ledger != nil else { return nil }
                if !isDry { try settings.addAffectedFile(to: &reconciliation) }
                return (reconciliation, try settings.count(.reconcileDays, in: 1...366) ?? Self.defaultReconcileDays)
            } ?? nil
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

    private func textForTerminal(of report: Report) throws(Failure) -> String {
        ReportFormat.text.rendering(report, showsAll: try settings.isOn(.all), usesColor: Terminal.usesColor)
    }

    private func show(_ report: Report, and alerts: [(destination: Destination, alert: Alert?)]) throws -> ExitStatus {
        let messages = alerts.map { destination, alert in
            let body = alert?.body(in: destination.format)
            let text = body.map { $0["text"]?.string.map { $0 + "\n" } ?? $0.pretty }
            return text.map { "\(destination.name) would get:\n\($0)" } ?? "\(destination.name) would get nothing.\n"
        }
        let text = try textForTerminal(of: report)
        try Terminal.show(
            ([text] + messages + ["This was a dry run: nothing was pulled, stored, written or sent.\n"]).joined(
                separator: "\n"))
        return ExitStatus(of: report)
    }
}
