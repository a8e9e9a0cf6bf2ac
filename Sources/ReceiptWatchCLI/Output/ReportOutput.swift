import ReceiptFindings
import ReceiptReports

/// Where and how a report goes out. It is made before the work, so that a bad path or flag fails at once.
struct ReportOutput {
    private enum Format: String, CaseIterable {
        case text, json, html, markdown, junit, prometheus
    }

    private static let format: Option = .format(Format.allCases.map(\.rawValue))
    static let options: [Option] = [format, .output, .all, .failOn, .accepted]

    private let file: OutputFile
    private let format: Format
    private let showsAll: Bool
    private let isStandardOutput: Bool
    private let threshold: Severity?
    private let acceptances: [Acceptance]

    init(_ settings: Settings) throws(Failure) {
        acceptances = try settings.acceptanceFile().acceptances
        file = try OutputFile(settings[.output])
        format = settings[Self.format].flatMap(Format.init) ?? .text
        showsAll = try settings.isOn(.all)
        isStandardOutput = settings[.output] ?? "-" == "-"
        threshold = settings.threshold
    }

    var showsTrends: Bool { format == .html }

    /// `couldFind` says whether the run looked for a kind of finding, so that an acceptance of it can be called stale.
    func deliver(_ draft: Report, couldFind: (Finding.Kind?) -> Bool) throws -> ExitStatus {
        var report = draft
        report.threshold = threshold
        report.apply(acceptances) { draft.problems.isEmpty && couldFind($0) }
        let text =
            switch format {
            case .text: TextReport(report, showsAll: showsAll, usesColor: isStandardOutput && Terminal.usesColor).text
            case .json: report.json.pretty
            case .html: HTMLReport(report).text
            case .markdown: report.markdown(showsAll: showsAll)
            case .junit: report.junit
            case .prometheus: report.prometheus
            }
        try file.finish(with: Array(text.utf8))
        if format != .text || !isStandardOutput { report.actions.forEach(Terminal.complain) }
        report.problems.forEach(Terminal.complain)
        guard report.problems.isEmpty else { return .incomplete }
        return report.findings.contains(where: report.fails) ? .findings : .clean
    }
}
