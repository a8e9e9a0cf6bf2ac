import ReceiptReports
import ReceiptWire

enum ReportFormat: String, CaseIterable {
    case text, json, html, markdown, junit, prometheus

    static let byEnding: KeyValuePairs<String, ReportFormat> = [
        ".html": .html, ".json": .json, ".md": .markdown, ".txt": .text, ".xml": .junit, ".prom": .prometheus,
    ]

    init?(ofFile path: String) {
        guard let (_, format) = Self.byEnding.first(where: { path.lowercased().hasSuffix($0.key) }) else { return nil }
        self = format
    }

    func rendering(_ report: Report, showsAll: Bool, usesColor: Bool = false) -> String {
        switch self {
        case .text: TextReport(report, showsAll: showsAll, usesColor: usesColor).text
        case .json: report.json.pretty
        case .html: HTMLReport(report).text
        case .markdown: report.markdown(showsAll: showsAll)
        case .junit: report.junit
        case .prometheus: report.prometheus
        }
    }
}
