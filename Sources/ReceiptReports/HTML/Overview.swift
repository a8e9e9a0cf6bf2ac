import ReceiptFindings
import ReceiptWire

/// The top of the page: what is new, and what was and was not looked at.
struct Overview {
    let report: Report

    /// More are folded away, so that the findings stay in sight.
    private static let mostShown: Int = 4
    private static let mostListed: Int = 300

    var markup: Markup {
        let lookedAt = report.checks.map { check -> Markup in "<li>\(text: check)</li>" }
        let leftOut = (report.checksLeftOut + report.gaps).map { gap -> Markup in "<li>\(text: gap)</li>" }
        return """
            \(news)<div class="overview">\(lookedAt.isEmpty ? nil : panel("Looked at", lookedAt))\
            \(leftOut.isEmpty ? nil : panel("Not looked at", leftOut))</div>
            """
    }

    private var news: Markup? {
        // The page's heading has the problems.
        guard let items = report.news?.filter({ $0.change != .problem }) else { return nil }
        let ids = Set(report.findings.map(\.id))
        let lines = items.map { item -> Markup in
            let tone = item.severity?.rawValue ?? "good"
            let message: Markup =
                if let id = item.id, ids.contains(id) { "<a href=\"#\(text: id)\">\(text: item.message)</a>" } else {
                    "\(text: item.message)"
                }
            return "<li class=\"\(text: tone)\"><b class=\"badge\">\(text: item.change.label)</b> \(message)</li>"
        }
        let none: Markup =
            report.problems.isEmpty
            ? "<li>No finding is new, worse or resolved.</li>" : "<li>Nothing new was seen, but a step failed.</li>"
        return "<div class=\"news\">\(panel("Since the last run", lines.isEmpty ? [none] : lines))</div>"
    }

    private func panel(_ title: String, _ items: [Markup]) -> Markup {
        let folded = Array(items.dropFirst(Self.mostShown).prefix(Self.mostListed))
        let more: Markup = "<details><summary>\(folded.count) more</summary><ul>\(folded)</ul></details>"
        return """
            <div class="panel"><h2>\(text: title)</h2><ul>\(Array(items.prefix(Self.mostShown)))</ul>\(folded.isEmpty ? nil : more)</div>
            """
    }
}
