import ReceiptFindings
import ReceiptReports
import ReceiptWire

enum ReportFormat: String, CaseIterable {
    case text, json

    static let option: Option = .format(allCases.map(\.rawValue))
}

/// Where and how a report goes out. It is made before the work, so that a bad path or flag fails at once.
struct ReportOutput {
    private let file: OutputFile
    private let format: ReportFormat
    private let showsAll: Bool
    private let isStandardOutput: Bool
    private let threshold: Severity?

    init(_ settings: Settings) throws(Failure) {
        file = try OutputFile(settings[.output])
        format = settings[ReportFormat.option].flatMap(ReportFormat.init) ?? .text
        showsAll = try settings.isOn(.all)
        isStandardOutput = settings[.output] ?? "-" == "-"
        threshold = settings.threshold
    }

    func deliver(_ report: Report) throws -> ExitStatus {
        let text =
            switch format {
            case .text: TextReport(report, showsAll: showsAll, usesColor: isStandardOutput && Terminal.usesColor).text
            case .json: report.json.pretty
            }
        try file.finish(with: Array(text.utf8))
        report.problems.forEach(Terminal.complain)
        guard report.problems.isEmpty else { return .incomplete }
        return report.findings.contains { $0.fails(at: threshold) } ? .findings : .clean
    }
}
