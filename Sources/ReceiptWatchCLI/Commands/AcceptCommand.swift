import ReceiptDrift
import ReceiptFindings
import ReceiptWire

extension Option {
    fileprivate static let reason: Option = Option(
        "reason", .text("TEXT"), help: "Why it is all right, for whoever reviews the file")
    fileprivate static let until: Option = Option("until", .text("DATE"), help: "The last day on which it is")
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
        ownOptions: [.reason, .until, .perDay, .accepted, .history, .contract] + CatalogInput.options + Option.reading
    ) { settings in
        let id = settings.operands[0].lowercased()
        guard id.utf8.count == 8, Hex.decode(id.utf8Bytes)?.count == 4 else {
            throw Failure("expected a finding's id of 8 hexadecimal digits, not '\(id)'")
        }
        guard let reason = settings[.reason], !reason.utf8Bytes.isBlank else {
            throw Failure("accept needs --reason TEXT")
        }
        var acceptance = Acceptance(id: id, reason: reason, date: settings.now.day)
        acceptance.until = try settings.day(.until)
        guard acceptance.until ?? acceptance.date >= acceptance.date else { throw Failure("--until is in the past") }

        let found = try lookUp(id, in: Array(settings.operands.dropFirst()), settings: settings)
        acceptance.finding = found?.subject.title
        acceptance.related = found?.related.map(\.id)
        acceptance.perDay = try settings.count(.perDay, in: 1...Int(UInt32.max)) ?? found?.mostOnOneDay
        var file = try settings.acceptanceFile()
        file.add(acceptance)
        try OutputFile.write(file.text, to: settings.acceptancePath)
        try Terminal.show(
            "Accepted \(id)\(found.map { " (\($0.subject.title))" } ?? "") in \(settings.acceptancePath).".printable
                + "\n")
        return .clean
    }

    private static func lookUp(_ id: String, in paths: [String], settings: Settings) throws -> Finding? {
        let catalogs = try CatalogInput(settings)
        guard !paths.isEmpty || settings[.history] != nil || catalogs != nil else { return nil }
        let scan = try settings.scan()
        let schemas = scan.examiner.reader.schemas
        let profile = try Traffic(at: paths, history: settings[.history], scan: scan, settings: settings).profile
        var report = Drift(of: profile, schemas: schemas, today: settings.now.day).report
        try catalogs?.check(against: profile, schemas: schemas, into: &report)
        let found = (report.findings + profile.findings(schemas: schemas)).first { $0.id == id }
        if found == nil { Terminal.complain("there is no finding \(id) at present; it is accepted all the same") }
        return found
    }
}
