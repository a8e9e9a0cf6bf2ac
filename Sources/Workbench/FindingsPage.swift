import ReceiptFindings

/// `docs/findings.md`, which `make docs` writes from the table of finding kinds.
enum FindingsPage {
    static var markdown: String {
        let categories = Finding.Category.allCases
        let index = ["| Found by | Kinds |", "|---|---|"] + categories.map(indexRow)
        return ([introduction, index.joined(separator: "\n")] + categories.flatMap(section)).joined(separator: "\n\n")
            + "\n"
    }

    private static let introduction: String = """
        # Findings

        <!-- `make docs` writes this page from Sources/ReceiptFindings/Kinds/Kind+Table.swift. -->

        Every finding has one of these kinds. `receiptwatch explain KIND` prints the same entry in a terminal.

        An entry starts with the kind's usual severity. An `error` breaks a server that worked yesterday. A `warning` may
        do so. An `info` is only worth knowing.
        """

    private static func kinds(of category: Finding.Category) -> [Finding.Kind] {
        Finding.Kind.allCases.filter { $0.row.category == category }
    }

    private static func indexRow(for category: Finding.Category) -> String {
        let links = kinds(of: category).map { "[\($0.id)](#\($0.id))" }
        return "| \(title(of: category)) | \(links.joined(separator: ", ")) |"
    }

    private static func section(on category: Finding.Category) -> [String] {
        ["## " + title(of: category)] + kinds(of: category).map { entry(for: $0.row) }
    }

    private static func entry(for row: Finding.Kind.Row) -> String {
        """
        ### \(row.id)

        `\(row.severity.rawValue)`: \(row.meaning)

        Likely causes:

        \(row.causes.map { "- " + $0 }.joined(separator: "\n"))

        **What to do:** \(row.nextStep)
        """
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
