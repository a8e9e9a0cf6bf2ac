import ReceiptDumps
import ReceiptFindings
import ReceiptProfile
import ReceiptReconcile
import ReceiptReports
import ReceiptScan
import ReceiptWire

/// Asks who paid and got nothing, and the like.
package struct ReconcileRequest {
    /// Dumps that are laid out alike.
    package struct Records {
        let sources: [any RecordSource]
        let options: DumpOptions

        package init(_ sources: [any RecordSource], options: DumpOptions) {
            self.sources = sources
            self.options = options
        }
    }

    package var records: [Records]
    package var ledger: Ledger?
    package var terms: Reconciliation.Terms
    /// Gets the list of affected purchases, a few lines at a time. After a problem it gets nothing, and is not finished.
    package var affected: (write: ([UInt8]) throws -> Void, finish: () throws -> Void)?

    package init(records: [Records], terms: Reconciliation.Terms) {
        self.records = records
        self.terms = terms
    }
}

extension Analysis {
    /// What is wrong with single records is for scan to say.
    package func report(for request: ReconcileRequest) throws -> Report {
        let job = try ReconcileJob(request, in: self)
        var report = assemble(on: job.profile, from: job.sources, saying: try job.judgement(), searched: [.reconcile])
        report.ledgerSources = job.reconciliation.ledgerSources
        return report
    }

    /// The story of a transaction, an order, a token or a user, and what could not be read.
    package func timelines(of id: String, in request: ReconcileRequest) throws -> (
        timelines: [Timeline], problems: [String]
    ) {
        let job = try ReconcileJob(request, in: self)
        return (try job.reconciliation.timelines(of: id), job.problems)
    }
}

/// Reads the records and the ledger.
struct ReconcileJob {
    let reconciliation: Reconciliation
    private(set) var profile: Profile = Profile()
    private(set) var sources: [SourceSummary] = []
    private(set) var problems: [String] = []
    private let request: ReconcileRequest
    private let analysis: Analysis

    private static let bytesWrittenAtOnce: Int = 64 << 10

    init(_ request: ReconcileRequest, in analysis: Analysis) throws {
        self.request = request
        self.analysis = analysis
        let reconciliation = try Reconciliation()
        self.reconciliation = reconciliation
        var scan = analysis.scan
        // A mistake in the ledger then shows before the records have been read.
        if let ledger = request.ledger { try reconciliation.read(ledger, probe: scan.examiner.reader.probe) }
        scan.readsProfiles = false
        scan.skipRulesAndContents()
        scan.outputs = [Scan.Output(render: Self.addStatements, write: { try reconciliation.add($0) })]
        for records in request.records {
            scan.options = records.options
            scan.options.keepsUserIDs = true
            let result = try scan.run(records.sources)
            profile.merge(result.profile)
            sources += result.sources
            problems += result.problems
        }
    }

    private static func addStatements(of examined: ExaminedRecord, to statements: inout [Statement]) {
        guard examined.cellKey.isBelievable, let receipt = examined.reading.receipt else { return }
        statements += Statement.all(in: receipt, of: examined.record, at: examined.locator)
    }

    func judgement() throws -> Judgement {
        var judgement = Judgement(problems: problems, unjudged: profile.gapsInReading(schemas: analysis.schemas))
        if let age = analysis.ageProblem(of: profile) { judgement.problems.append(age) }
        judgement.requireKnownRecords(in: profile, from: sources)
        judgement.add(recordsLeftOut)
        var found = try reconciliation.judgement(by: request.terms, recordsStart: firstDay)
        // The cause is already known.
        if !judgement.problems.isEmpty, !profile.hasBelievableRecords { found.problems = [] }
        judgement.add(found)
        if judgement.problems.isEmpty { try writeAffected() }
        return judgement
    }

    private var recordsLeftOut: Judgement {
        var unusable = UnusableRecords()
        for (key, cell) in profile.cells where !key.isBelievable && !key.isForeign { unusable.add(cell, under: key) }
        let problem = unusable.problem(
            besideBelievable: profile.keeping(\.isBelievable).recordCount, calling: "records")
        return Judgement(
            problems: [problem].compactMap(\.self), unjudged: unusable.phrases.map { $0 + "; scan says more" })
    }

    /// A few records may be signed long before the export begins, so the oldest fiftieth does not count.
    private var firstDay: Day? {
        let counts = profile.keeping(\.isBelievable).byDay.mapValues(\.recordCount).sorted { $0.key < $1.key }
        var toSkip = counts.reduce(0) { $0 + $1.value } / 50
        for (day, count) in counts {
            if count > toSkip { return day }
            toSkip -= count
        }
        return nil
    }

    private func writeAffected() throws {
        guard let (write, finish) = request.affected else { return }
        var lines: [UInt8] = []
        try reconciliation.forEachAffectedPurchase { line in
            lines += line + [.newline]
            guard lines.count >= Self.bytesWrittenAtOnce else { return }
            try write(lines)
            lines = []
        }
        try write(lines)
        try finish()
    }
}
