import ReceiptAnalysis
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

    /// Also tells `analysis` what the report is to be like.
    init(_ settings: Settings, for analysis: inout Analysis) throws(Failure) {
        analysis.acceptances = try settings.acceptanceFile().acceptances
        file = try OutputFile(settings[.output])
        format = settings[Self.format].flatMap(Format.init) ?? .text
        showsAll = try settings.isOn(.all)
        isStandardOutput = [nil, "-"].contains(settings[.output])
        analysis.threshold = settings.threshold
        analysis.includesTrends = format == .html
    }

    func deliver(_ report: Report) throws -> ExitStatus {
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
