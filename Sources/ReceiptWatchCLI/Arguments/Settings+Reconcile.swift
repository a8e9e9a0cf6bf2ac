import ReceiptAnalysis
import ReceiptDumps
import ReceiptFindings
import ReceiptReconcile
import ReceiptWire

extension Option {
    static let ledger: Option = Option(
        "ledger", .path("FILE"), repeatable: true,
        help: "The server's purchases, in any form of a dump; - is standard input")
    static let affected: Option = Option(
        "affected", .path("FILE"), help: "Write one JSON line for each finding and purchase, with its ids")
    static let ledgerColumn: Option = Option(
        "ledger-column", .text("FIELD=NAME"), repeatable: true,
        help: "The ledger's name for a field, as in expires_at=ends")
    fileprivate static let ledgerTable: Option = Option(
        "ledger-table", .text("NAME"), help: "The ledger's table in a SQLite file or a SQL dump")
    static let ledgerTime: Option = Option(
        "ledger-time", .text("TIME"), help: "When the ledger was exported (default the present)")
    fileprivate static let lag: Option = Option(
        "lag", .text("HOURS"), help: "How long a purchase may take to reach the ledger (default 24)")
    fileprivate static let tolerance: Option = Option(
        "tolerance", .text("HOURS"), help: "By how much the ledger's expiry may differ (default 24)")
    static let reconcileDays: Option = Option(
        "reconcile-days", .text("DAYS"), help: "How many days of the sources are held against the ledger (default 14)")

    /// What says where the ledger is and how to read it.
    static let ofLedger: [Option] = [.ledger, .ledgerColumn, .ledgerTable]
    static let ofReconciling: [Option] = ofLedger + [.ledgerTime, .lag, .tolerance]
}

extension Settings {
    func reconcileRequest(on paths: [String]) throws -> ReconcileRequest {
        var terms = Reconciliation.Terms(
            ledgerTime: try time(.ledgerTime) ?? now)
        terms.lagInHours = try count(.lag, in: 0...8784) ?? terms.lagInHours
        terms.toleranceInHours = try count(.tolerance, in: 0...8784) ?? terms.toleranceInHours
        guard !paths.contains(.standardInput) || !all(.ledger).contains(.standardInput) else {
            throw Failure("the records and the ledger cannot both come from standard input")
        }
        let records = ReconcileRequest.Records(try dumps(at: paths), options: try dumpOptions())
        var request = ReconcileRequest(records: [records], terms: terms)
        request.ledger = try ledger()
        return request
    }

    /// Nil if the id is of no finding that `reconcile` can have, or if there are no dumps to find it in.
    func findingOfReconcile(_ id: String, in paths: [String]) throws -> Finding? {
        guard Reconciliation.subject(withID: id) != nil, !paths.isEmpty else { return nil }
        return try analysis().report(for: reconcileRequest(on: paths)).findings.first { $0.id == id }
    }

    /// The flag's files, or else the output of the configuration's `ledger-command`.
    private func ledger() throws -> Ledger? {
        let key = "ledger-command"
        let command = try configuration?.read(key, with: ConfiguredCommand.init)?.output(
            named: key, speaker: key, in: configuration?.folder)
        let files: [any RecordSource] = InputFile.list(all(.ledger))
        guard let sources = files.nonEmpty ?? command.map({ [$0] }) else { return nil }
        var ledger = Ledger(sources: sources)
        let fields = LedgerField.allCases.map(\.rawValue).listed("or")
        let columns = try allParsed(.ledgerColumn, expecting: "FIELD=NAME, where FIELD is \(fields)") { text in
            let parts = text.split(separator: "=", maxSplits: 1).map { $0.utf8Bytes.trimmed.text }
            return parts.count == 2
                ? LedgerField(rawValue: parts[0].replacing("-", with: "_")).map { ($0, [parts[1]]) } : nil
        }
        ledger.columns = Dictionary(columns, uniquingKeysWith: +)
        ledger.table = self[.ledgerTable]
        ledger.dateOrder = self[.dateOrder].flatMap(DateOrder.init)
        return ledger
    }

    /// Opens the file of `--affected`, and has `request` write to it. It holds ids, so only its owner can read it.
    func addAffectedFile(to request: inout ReconcileRequest) throws(Failure) {
        guard let path = self[.affected] else { return }
        let file = try OutputFile(path, isPrivate: true)
        request.affected = (file.write, { try file.finish() })
    }
}
