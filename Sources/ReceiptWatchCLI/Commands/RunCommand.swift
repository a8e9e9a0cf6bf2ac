import ReceiptAlerts
import ReceiptAnalysis
import ReceiptWire

extension Option {
    fileprivate static let since: Option = Option(
        "since", .text("DATE"), help: "Ask the sources' commands for every day from this one, and for none before it")
    fileprivate static let dryRun: Option = Option(
        "dry-run", help: "Show the report and what would be sent, but pull, store, write and send nothing")
    fileprivate static let testAlert: Option = Option(
        "test-alert", help: "Only send a test message to each address of alerts")
}

extension Command {
    static let run: Command = Command(
        name: "run", operands: "", operandCount: 0...0,
        summary: "The nightly job: pull, read the sources, judge, write the reports and send the alerts",
        examples: [
            ("receiptwatch run", "As receiptwatch.yml says"),
            ("receiptwatch run --since 2026-10-01", "Fill the history from a database"),
            ("receiptwatch run --dry-run", "See what would be sent"),
        ],
        ownOptions: [
            .dryRun, .testAlert, .since, .failOn, .failOnNew, .all, .accepted, .history, .allowFewer, .maxAge,
            .contract,
        ]
            + CatalogInput.options + Option.ofReconciling + [.affected, .reconcileDays] + Option.ofRecords
            + Option.ofDump + [.now, .jobs],
        commonOptions: [.testAlert, .config]
    ) { settings in
        guard settings.configuration != nil else {
            throw Failure("run needs receiptwatch.yml, or --config FILE; receiptwatch init PATH writes one")
        }
        guard try settings.isOn(.testAlert) else {
            let days = NightlyRequest.daysToAskFor(on: settings.now.day)
            let since = try settings.parsed(.since, expecting: "a date from \(days.lowerBound) to \(days.upperBound)") {
                Day($0).flatMap { days.contains($0) ? $0 : nil }
            }
            var run = NightlyRun(settings, isDry: try settings.isOn(.dryRun), since: since)
            return try run.perform()
        }
        if let mistake = settings.configuration?.mistake { throw mistake }
        let destinations = try settings.destinations.map { try $0.get() }
        guard !destinations.isEmpty else {
            throw Failure("the configuration has no alerts; docs/nightly.md says how to add one")
        }
        let refusals = try destinations.compactMap { destination -> String? in
            let refusal = destination.send(Alert(testOn: settings.now.day))
            if refusal == nil { try Terminal.show("\(destination.name) took the test message.\n") }
            return refusal
        }
        refusals.forEach(Terminal.complain)
        return refusals.isEmpty ? .clean : .incomplete
    }
}
