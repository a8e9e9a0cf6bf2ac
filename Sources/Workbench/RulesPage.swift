import ReceiptChecks

/// `docs/rule-list.md`, which `make docs` writes from the rules themselves.
enum RulesPage {
    static var markdown: String {
        let rows = Rules.infos.map { "| `\($0.id)` | \($0.strength.rawValue) | \($0.statement) | \($0.consequence) |" }
        return ([introduction] + rows).joined(separator: "\n") + "\n"
    }

    private static let introduction: String = """
        # List of rules

        <!-- `make docs` writes this page from Sources/ReceiptChecks/Rules. -->

        [Rules](rules.md) explains firm and loose. `receiptwatch rules show ID` gives a rule's source, its tolerance and
        examples.

        | Rule | Strength | What holds | If it is broken |
        |---|---|---|---|
        """
}
