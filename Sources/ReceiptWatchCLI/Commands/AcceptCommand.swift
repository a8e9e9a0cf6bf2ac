import ReceiptFindings
import ReceiptReconcile
import ReceiptWire

extension Option {
    fileprivate static let reason: Option = Option(
        "reason", .text("TEXT"), help: "Why the finding is all right, for whoever reviews the file")
    fileprivate static let until: Option = Option(
        "until", .text("DATE"), help: "The last day on which the acceptance holds")
    fileprivate static let perDay: Option = Option(
        "per-day", .text("N"), help: "How many records a day it affects now; at ten times that it fails again")
}

extension Command {
    static let accept: Command = Command(
        name: "accept", operands: "ID [PATH…]", operandCount: 1...Int.max,
        summary: "Record that a finding is known, so that it fails no run",
        examples: [
            ("receiptwatch accept 7d3fcd08 --reason 'Handled since 4.3'", "Until it grows tenfold"),
            (
                "receiptwatch accept 7d3fcd08 --history history.db --reason 'Fix is in review' --until 2026-12-01",
                "For a while"
            ),
        ],
        ownOptions: [.reason, .until, .perDay, .accepted, .history, .baseline, .contract, .fixtures]
            + Option.fixturesCheck + CatalogInput.options + Option.ofReconciling + Option.reading
    ) { settings in
        guard let reason = settings[.reason], !reason.utf8Bytes.isBlank else {
            throw Failure("accept needs --reason TEXT")
        }
        let paths = Array(settings.operands.dropFirst())
        let lookup = try settings.lookUp(settings.operands[0], in: paths)
        let id = lookup.id
        let found = try lookup.finding ?? (lookup.subject == nil ? settings.findingOfReconcile(id, in: paths) : nil)
        var acceptance = Acceptance(id: id, reason: reason, date: settings.now.day)
        acceptance.until = try settings.day(.until)
        if let until = acceptance.until, until < acceptance.date { throw Failure("--until is in the past") }

        acceptance.finding = (found?.subject ?? lookup.subject ?? Reconciliation.subject(withID: id))?.title
        if settings.hasInput(besides: paths), acceptance.finding == nil {
            Terminal.complain("there is no finding \(id) at present; it is accepted all the same")
        }
        acceptance.related = found?.related.map(\.id)
        acceptance.perDay = try settings.count(.perDay, in: 1...Int(UInt32.max)) ?? found?.mostOnOneDay
        try OutputFile.updating(settings.acceptancePath) {
            var file = try settings.acceptanceFile()
            file.add(acceptance)
            try OutputFile.write(file.text, to: settings.acceptancePath)
        }
        try Terminal.show(
            "Accepted \(id)\(acceptance.finding.map { " (\($0))" } ?? "") in \(settings.acceptancePath).".printable
                + "\n")
        return .clean
    }
}
