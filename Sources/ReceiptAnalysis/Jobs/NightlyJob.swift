import ReceiptFindings
import ReceiptHistory
import ReceiptReports
import ReceiptWire

/// Asks for every source to be stored, and for all of the history to be judged once.
package struct NightlyRequest {
    package var sources: [NightlySource] = []
    /// The first day to ask commands for.
    package var since: Day?
    package var drift: DriftRequest
    /// With a ledger, it is held against the records of the sources' last so many days.
    package var reconciliation: (request: ReconcileRequest, days: Int)?
    package let history: HistoryUpdate
    /// What has already gone wrong, such as a pull.
    package var problems: [String] = []

    package init(history: HistoryUpdate) {
        self.history = history
        drift = DriftRequest(traffic: Traffic.Input(storedBy: history))
    }

    /// A year up to yesterday.
    package static func daysToAskFor(on today: Day) -> ClosedRange<Day> {
        today.advanced(by: -366)...today.advanced(by: -1)
    }
}

extension Analysis {
    /// A source that fails stops no other, and is a problem of the report.
    package func report(for request: NightlyRequest) throws -> Report {
        let state = try request.history.history.runState()
        let imports = request.sources.map { source in
            var job = SourceImport(
                of: source, into: request.history, state: state[SourceImport.stateKey(of: source)], analysis: self)
            job.run(since: request.since)
            return job
        }
        var earlier = Judgement(problems: request.problems)
        for done in imports { earlier.add(done.judgement) }
        var analysis = self
        // Otherwise one outage would be told a second time, as the age of the history.
        analysis.checksAge = earlier.problems.isEmpty
        // A mistyped app would make all stored days look foreign. They were already sorted by the right one.
        if imports.contains(where: \.hasSettingsMistake) { analysis.scan.examiner.checker.apps = [] }
        analysis.mostDaysOldOfSources = request.sources.map { $0.mostDaysOld ?? Self.defaultMostDaysOld }.max()
        var ledgerSources: [(path: String, layout: String)] = []
        if let (reconciliation, days) = request.reconciliation {
            earlier.add(reconcile(reconciliation, with: request.sources, days: days, ledgerSources: &ledgerSources))
        }
        var report = try DriftJob(request.drift, in: analysis).report(
            after: earlier, searched: request.reconciliation == nil ? [] : [.reconcile])
        report.ledgerSources = ledgerSources
        if let days = request.reconciliation?.days {
            report.checks.append("The purchases of the last \(days.counting("day")) against the ledger.")
        } else {
            report.checksLeftOut.append("Purchases against your ledger: no ledger is configured.")
        }
        report.sources = imports.flatMap(\.summaries) + report.sources
        report.actions = imports.flatMap(\.actions)
        let working = zip(request.sources, imports).filter { $1.judgement.problems.isEmpty }
        if let names = working.map(\.0.name).nonEmpty {
            report.checks.insert("The source\(names.count == 1 ? "" : "s") \(names.listed("and")).", at: 0)
        }
        return report
    }

    /// The history holds no ids, so the sources are read again.
    private func reconcile(
        _ request: ReconcileRequest, with sources: [NightlySource], days: Int,
        ledgerSources: inout [(path: String, layout: String)]
    ) -> Judgement {
        var request = request
        request.records = sources.map {
            ReconcileRequest.Records($0.inputs(from: today.advanced(by: -days), before: today), options: $0.options)
        }
        var judgement = Judgement()
        do {
            var analysis = self
            // Each source has been held against its own limit.
            analysis.checksAge = false
            let job = try ReconcileJob(request, in: analysis)
            ledgerSources = job.reconciliation.ledgerSources
            judgement = try job.judgement()
        } catch {
            judgement.problems = ["\(error)"]
        }
        judgement.problems = judgement.problems.map { "reconcile: " + $0 }
        return judgement
    }
}
