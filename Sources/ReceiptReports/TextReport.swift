import ReceiptFindings
import ReceiptWire

/// The report for a terminal.
package struct TextReport {
    private let report: Report
    private let showsAll: Bool
    private let usesColor: Bool

    /// What fits one screen.
    private static let mostSources: Int = 3
    private static let mostGroups: Int = 8
    private static let mostFindings: Int = 6

    package init(_ report: Report, showsAll: Bool, usesColor: Bool) {
        self.report = report
        self.showsAll = showsAll
        self.usesColor = usesColor
    }

    package var text: String {
        let sections = [
            sources, groups, findings, suggestions, closingNotes,
            report.problems.map { styled("problem", .error) + "  " + $0.printable },
            [report.headline] + [report.newsSummary].compactMap(\.self),
        ]
        return sections.filter { !$0.isEmpty }.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }

    private func limited<Item>(_ items: [Item], to limit: Int, noun: String, lines: ([Item]) -> [String]) -> [String] {
        guard !showsAll, items.count > limit else { return lines(items) }
        return lines(Array(items.prefix(limit))) + [
            "… and \((items.count - limit).counting("more " + noun)); --all shows them"
        ]
    }

    private var sources: [String] {
        limited(report.sourceSummaries, to: Self.mostSources, noun: "layout") { $0.map(\.printable) }
            + (report.total > 0 ? ["\(report.total.counting("record")): \(report.verdictSummary)"] : [])
    }

    private var groups: [String] {
        guard !report.groups.isEmpty, (report.products.isEmpty && report.coverage == nil) || showsAll else { return [] }
        let table = limited(report.groups, to: Self.mostGroups, noun: "group") { groups in
            let rows = groups.map {
                [$0.family, $0.version, $0.environment?.rawValue ?? "-", $0.signature.rawValue, $1.grouped]
            }
            return TextTable(
                heading: ["family", "version", "environment", "signature", "records"], rows: rows, numericColumns: [4]
            ).lines
        }
        return table + (report.expiredSignerNote.map { [$0] } ?? [])
    }

    private var findings: [String] {
        limited(report.findings, to: Self.mostFindings, noun: "finding") { $0.flatMap(lines) }
    }

    private var suggestions: [String] {
        report.suggestions.nonEmpty.map {
            ["Fixtures to add, each of which mint --finding ID --against … makes:"] + $0.map { "  " + $0.printable }
        } ?? []
    }

    private var closingNotes: [String] {
        let gaps = limited(report.gaps, to: Self.mostSources, noun: "gap") { $0 }
        return (gaps + report.staleAcceptanceNotes + report.actions).map(\.printable)
    }

    private func lines(for finding: Finding) -> [String] {
        let indent = String(repeating: " ", count: 9)
        let title = [finding.subject.kind.id, finding.subject.family, "[\(finding.id)]", finding.standing]
            .compactMap(\.self).joined(separator: "  ")
        let example = finding.examplesInWords.first.map { "e.g. " + $0 }
        let isBrief = !showsAll && (finding.severity == .info || finding.state == .resolved)
        let details = [
            finding.message, isBrief ? nil : finding.elaboration.joined(separator: " "),
            [finding.extent, example].compactMap(\.self).joined(separator: ", "),
            isBrief || !finding.isOpen ? nil : finding.background.joined(separator: " "),
            isBrief || !finding.isOpen ? nil : finding.advice.joined(separator: " "),
            isBrief || !finding.isOpen ? nil : finding.schemaExtension.map { "Teach it with --schemas: \($0.compact)" },
        ]
        return [
            styled(finding.severity.rawValue.padded(to: indent.count), finding.isOpen ? finding.severity : .info)
                + title.printable
        ]
            + details.compactMap { $0?.nonEmpty }.map { indent + $0.printable }
    }

    private func styled(_ text: String, _ severity: Severity) -> String {
        let color = severity == .error ? 31 : severity == .warning ? 33 : 36
        return usesColor ? "\u{1B}[1;\(color)m\(text)\u{1B}[0m" : text
    }
}
