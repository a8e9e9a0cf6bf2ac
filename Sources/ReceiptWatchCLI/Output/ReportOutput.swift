import ReceiptAnalysis
import ReceiptFindings
import ReceiptReports

/// Where and how a report goes out. It is made before the work, so that a bad path or flag fails at once.
struct ReportOutput {
    private static let format: Option = .format(ReportFormat.allCases.map(\.rawValue))
    static let options: [Option] = [format, .output, .all, .failOn, .accepted]

    private let file: OutputFile
    private let format: ReportFormat
    private let showsAll: Bool
    private let isStandardOutput: Bool

    /// Also tells `analysis` what the report is to be like.
    init(_ settings: Settings, for analysis: inout Analysis) throws(Failure) {
        analysis.acceptances = try settings.acceptanceFile().acceptances
        file = try OutputFile(settings[.output])
        format = settings[Self.format].flatMap(ReportFormat.init(rawValue:)) ?? .text
        showsAll = try settings.isOn(.all)
        isStandardOutput = [nil, "-"].contains(settings[.output])
        analysis.threshold = settings.threshold
        analysis.failsOnlyOnNews = try settings.isOn(.failOnNew)
        analysis.includesTrends = format == .html
    }

    func deliver(_ report: Report) throws -> ExitStatus {
        let text = format.rendering(report, showsAll: showsAll, usesColor: isStandardOutput && Terminal.usesColor)
        try file.finish(with: Array(text.utf8))
        if format != .text || !isStandardOutput { report.actions.forEach(Terminal.complain) }
        report.problems.forEach(Terminal.complain)
        return ExitStatus(of: report)
    }
}
