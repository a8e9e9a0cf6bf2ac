import ReceiptFindings
import ReceiptSchemas
import ReceiptTrust
import ReceiptWire

/// One page that needs no other file and makes no request.
package struct HTMLReport {
    private let report: Report

    /// These keep a year's page under 2 MB.
    private static let mostCards: Int = 300
    private static let mostCharts: Int = 40

    package init(_ report: Report) { self.report = report }

    package var text: String {
        let mood =
            !report.problems.isEmpty
            ? "error" : report.findings.filter(report.needsAttention).map(\.severity).max()?.rawValue ?? "good"
        let period = report.period.map { " Records from \($0.lowerBound) to \($0.upperBound)." } ?? ""
        let page: Markup = """
            <!doctype html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
            <title>receiptwatch: \(text: report.answer)</title>
            <style>\(PageAssets.style)</style>
            </head>
            <body>
            <main>
            <header class="\(text: mood)">
            <p class="brand">receiptwatch · \(text: report.today.description)</p>
            <h1>\(text: report.answer)</h1>
            <p class="muted">\(text: report.headline + period)</p>
            \(report.problems.map { "<p class=\"problem\">\(text: $0)</p>" })
            </header>
            \(Overview(report: report).markup)
            \(findings)
            \(ProductTable(report: report).markup)
            \(list("Fixtures to add", report.suggestions))
            \(list("Stale acceptances", report.staleAcceptanceNotes))
            \(TrendCharts(report)?.markup)
            \(records)
            </main>
            <script>\(PageAssets.script)</script>
            </body>
            </html>

            """
        return page.text
    }

    private var findings: Markup? {
        guard !report.findings.isEmpty else { return nil }
        let shown = report.findings.prefix(Self.mostCards)
        let filters = [
            filter(
                "severity", Severity.allCases.reversed().map(\.rawValue).filter(shown.map(\.severity.rawValue).contains)
            ),
            filter("family", Set(shown.compactMap(\.subject.family)).sorted()),
            filter("state", Set(shown.compactMap(\.standing)).sorted()),
        ]
        let hidden = report.findings.count - shown.count
        return """
            <section>
            <form id="filters"><h2>Findings</h2>\(filters.compactMap(\.self))</form>
            \(shown.enumerated().map { FindingCard(finding: $1, period: $0 < Self.mostCharts ? report.period : nil).markup })
            <p id="nothing" class="muted" hidden>No finding matches these filters.</p>
            \(hidden > 0 ? "<p class=\"muted\">The JSON report has \(text: hidden.counting("more finding")).</p>" : nil)
            </section>
            """
    }

    private func filter(_ name: String, _ values: [String]) -> Markup? {
        guard !values.isEmpty else { return nil }
        let options = values.map { value -> Markup in "<option>\(text: value)</option>" }
        return
            "<select name=\"\(text: name)\" aria-label=\"\(text: name)\"><option value=\"\">Any \(text: name)</option>\(options)</select>"
    }

    private func list(_ title: String, _ items: [String]) -> Markup? {
        items.isEmpty
            ? nil
            : "<section><h2>\(text: title)</h2><ul class=\"panel\">\(items.prefix(Self.mostCards).map { "<li>\(text: $0)</li>" })</ul></section>"
    }

    private var records: Markup? {
        guard report.total > 0 else { return nil }
        let rows = report.groups.prefix(Self.mostCards).map { group, count -> Markup in
            let cells = [group.family, group.version, group.environment?.rawValue ?? "–", group.signature.rawValue]
            return "<tr>\(cells.map { "<td>\(text: $0)</td>" })<td class=\"number\">\(text: count.grouped)</td></tr>"
        }
        let closingNotes =
            [report.verdictSummary + "."] + [report.expiredSignerNote].compactMap(\.self)
            + report.sourceSummaries.prefix(20) + report.actions
        return """
            <section><h2>Records</h2><div class="panel"><div class="wide"><table>
            <tr><th>Family</th><th>Version</th><th>Environment</th><th>Signature</th><th class="number">Records</th></tr>\(rows)
            </table></div>\(closingNotes.map { "<p class=\"muted\">\(text: $0)</p>" })</div></section>
            """
    }
}
