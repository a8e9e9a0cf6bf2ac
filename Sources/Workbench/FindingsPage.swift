import ReceiptFindings

/// `docs/findings.md`, which `make docs` writes from the table of finding kinds.
enum FindingsPage {
    static var markdown: String {
        ([introduction] + Finding.Category.allCases.map(section)).joined(separator: "\n\n") + "\n"
    }

    private static let introduction: String = """
        # Findings

        <!-- `make docs` writes this page from Sources/ReceiptFindings/Kinds/Kind+Table.swift. -->

        Every finding has one of these kinds. The severity is the usual one. An `error` breaks a server that worked
        yesterday, a `warning` may do so, and `info` is only worth knowing.
        """

    private static func section(on category: Finding.Category) -> String {
        let rows = Finding.Kind.allCases.map(\.row).filter { $0.category == category }.map {
            "| `\($0.id)` | \($0.severity.rawValue) | \($0.meaning) | \($0.nextStep) |"
        }
        let heading = [
            "## " + title(of: category), "", "| Kind | Severity | Means | What to do |", "|---|---|---|---|",
        ]
        return (heading + rows).joined(separator: "\n")
    }

    private static func title(of category: Finding.Category) -> String {
        switch category {
        case .record: "Single records"
        case .expectation: "Expectations"
        case .drift: "Drift"
        case .reconcile: "Reconcile"
        case .fixtures: "Fixtures"
        case .catalog: "Catalog"
        }
    }
}
