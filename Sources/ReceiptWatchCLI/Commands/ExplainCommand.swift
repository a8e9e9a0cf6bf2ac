import ReceiptFindings
import ReceiptReports
import ReceiptWire

extension Command {
    static let explain: Command = Command(
        name: "explain", operands: "[KIND]", operandCount: 0...1,
        summary: "Say what a kind of finding means, what causes it and what to do",
        examples: [
            ("receiptwatch explain type-changed", "The kind that a report names"),
            ("receiptwatch explain", "Every kind, in a line each"),
        ],
        ownOptions: []
    ) { settings in
        let lines = try settings.operands.first.map { try Finding.Kind(typed: $0).entry } ?? Finding.Kind.listing
        try Terminal.show(lines.asLines)
        return .clean
    }
}

extension Finding.Kind {
    fileprivate init(typed id: String) throws(Failure) {
        guard let kind = Self(id: id) else {
            let hint =
                id.suggestion(among: Self.allCases.map(\.id)).nonEmpty
                ?? "; give the word after a finding's severity, such as type-changed"
            throw Failure("there is no kind of finding '\(id)'" + hint)
        }
        self = kind
    }

    fileprivate static var listing: [String] {
        let rows = allCases.map { [$0.id, $0.row.severity.rawValue, $0.row.meaning] }
        return TextTable(heading: ["kind", "severity", "meaning"], rows: rows).lines
    }

    fileprivate var entry: [String] {
        ["\(id) (\(row.severity.rawValue))", row.meaning, "", "Likely causes:"] + row.causes.map { "  - " + $0 }
            + ["", "What to do: " + row.nextStep, "", "In the manual: " + manualEntry]
    }
}
