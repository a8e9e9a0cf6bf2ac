import ReceiptReports

enum ExitStatus: Int32 {
    case clean = 0
    case findings = 1
    /// The job could not be done in full.
    case incomplete = 2
}

extension ExitStatus {
    init(of report: Report) {
        self =
            !report.problems.isEmpty ? .incomplete : report.findings.contains(where: report.fails) ? .findings : .clean
    }
}
