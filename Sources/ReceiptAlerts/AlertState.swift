import ReceiptFindings
import ReceiptReports
import ReceiptWire

/// What earlier runs have already said, by which a run tells what is news.
package struct AlertState: Equatable, Sendable {
    /// A finding that was open when it was last seen.
    private struct OpenFinding: Equatable, Sendable {
        let kind: String
        let message: String
        let severity: Severity
        let isEscalating: Bool
        /// The ids of what changed with it. Any of them may come to lead the group.
        let related: [String]
    }

    private var findings: [String: OpenFinding] = [:]
    private var problems: Set<String> = []
    /// The newest day that had records.
    private var lastDay: Day?

    package init() {}

    /// What `record` would return.
    package func news(in report: Report) -> [NewsItem] {
        var state = self
        return state.record(report)
    }

    /// Returns what is news in `report`, which is known from then on.
    package mutating func record(_ report: Report) -> [NewsItem] {
        var news = report.problems.filter { !problems.contains($0) }.map {
            NewsItem(.problem, on: report.today, message: $0)
        }
        var unseen = findings
        var current: [String: OpenFinding] = [:]
        for finding in report.findings where report.needsAttention(finding) {
            let ids = Set([finding.id] + finding.related.map(\.id))
            let earlier = findings.filter { ids.contains($0.key) || $0.value.related.contains(finding.id) }
            for id in earlier.keys { unseen[id] = nil }
            current[finding.id] = OpenFinding(
                kind: finding.subject.kind.id, message: finding.message, severity: finding.severity,
                isEscalating: finding.state == .escalating, related: finding.related.map(\.id))
            if let change = Self.change(of: finding, since: Array(earlier.values)) {
                news.append(finding.news(change, on: report.today))
            }
        }
        let byID = Dictionary(report.findings.map { ($0.id, $0) }) { first, _ in first }
        for (id, known) in unseen.sorted(by: { $0.key < $1.key }) where byID[id]?.acceptance == nil {
            // One that is still open is only below the threshold. A run that is incomplete may have missed any.
            guard byID[id].map({ $0.state == .resolved }) ?? report.problems.isEmpty else {
                current[id] = known
                continue
            }
            var item = NewsItem(.resolved, on: report.today, message: known.message)
            item.id = id
            item.kind = known.kind
            news.append(item)
        }
        news += endedUnseen(in: report)
        if report.problems.isEmpty, !problems.isEmpty {
            news.append(NewsItem(.complete, on: report.today, message: "Every step of the job works again."))
        }
        findings = current
        problems = Set(report.problems)
        lastDay = report.period?.upperBound ?? lastDay
        return news
    }

    /// What began and ended on days that the job had missed.
    private func endedUnseen(in report: Report) -> [NewsItem] {
        report.findings.compactMap { finding in
            guard let lastDay, let began = finding.firstSeen, began > lastDay, finding.state == .resolved,
                finding.severity >= report.leastSeverityToTell, finding.acceptance == nil, findings[finding.id] == nil
            else { return nil }
            var item = finding.news(.resolved, on: report.today)
            item.details = "It began and ended on days that no earlier run had seen. " + (item.details ?? "")
            return item
        }
    }

    private static func change(of finding: Finding, since earlier: [OpenFinding]) -> NewsItem.Change? {
        guard let severity = earlier.map(\.severity).max() else {
            return finding.state == .regressed ? .regressed : .new
        }
        let hasBegunToEscalate = finding.state == .escalating && !earlier.contains(where: \.isEscalating)
        return hasBegunToEscalate || finding.severity > severity ? .escalating : nil
    }
}

extension AlertState: JSONConvertible {
    package var json: JSON {
        let open = findings.sorted { $0.key < $1.key }.map { id, finding -> JSON in
            [
                "id": id, "kind": finding.kind, "message": finding.message, "severity": finding.severity,
                "escalating": finding.isEscalating, "related": finding.related,
            ]
        }
        return JSON(omittingNil: ["findings": open, "problems": problems.sorted(), "last_day": lastDay])
    }

    /// What cannot be read is unknown, and so is said again.
    package init(_ json: JSON?) {
        problems = Set(json?["problems"]?.array?.compactMap(\.string) ?? [])
        lastDay = json?["last_day"]?.string.flatMap(Day.init)
        for item in json?["findings"]?.array ?? [] {
            guard let id = item["id"]?.string, let kind = item["kind"]?.string, let message = item["message"]?.string,
                let severity = item["severity"]?.string.flatMap(Severity.init)
            else { continue }
            findings[id] = OpenFinding(
                kind: kind, message: message, severity: severity, isEscalating: item["escalating"]?.boolean == true,
                related: item["related"]?.array?.compactMap(\.string) ?? [])
        }
    }
}
