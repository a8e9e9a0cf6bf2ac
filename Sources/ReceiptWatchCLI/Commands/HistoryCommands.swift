import Foundation
import ReceiptReports
import ReceiptWire

extension Option {
    static let part: Option = Option(
        "part", .text("NAME"), help: "The name that the history keeps these records under (default each file's path)")
    static let allowFewer: Option = Option("allow-fewer", help: "Replace a stored day even with one of fewer records")
    fileprivate static let partToPrune: Option = Option(
        "part", .text("NAME"), help: "Remove days only from this part, as history list names it")
    fileprivate static let before: Option = Option("before", .text("DATE"), help: "Remove the days before this")
    fileprivate static let keepDays: Option = Option("keep-days", .text("N"), help: "Remove all but the last N days")
}

extension Command {
    static let historyList: Command = Command(
        name: "history list", operands: "", operandCount: 0...0,
        summary: "List the days and parts that the history holds",
        examples: [("receiptwatch history list --history history.db", "See whether a day is missing or there twice")],
        ownOptions: [.history, .output]
    ) { settings in
        let rows = try settings.openHistory(schemas: settings.schemaSet()).entries().map {
            [$0.day.description, $0.records.grouped, $0.part]
        }
        let table = TextTable(heading: ["day", "records", "part"], rows: rows, numericColumns: [1])
        try OutputFile.write(table.lines.asLines, to: settings[.output])
        return .clean
    }

    static let historyPrune: Command = Command(
        name: "history prune", operands: "", operandCount: 0...0, summary: "Remove old days from the history",
        examples: [
            ("receiptwatch history prune --history history.db --keep-days 400", "Keep a little over a year"),
            ("receiptwatch history prune --history history.db --part old --before 2100-01-01", "Remove one part"),
        ],
        ownOptions: [.history, .before, .keepDays, .partToPrune, .now]
    ) { settings in
        let kept = try settings.count(.keepDays, in: 1...36_500).map { settings.now.day.advanced(by: 1 - $0) }
        guard let limit = try settings.day(.before) ?? kept, kept == nil || settings[.before] == nil else {
            throw Failure("history prune needs either --before DATE or --keep-days N")
        }
        let removed = try settings.openHistory(schemas: settings.schemaSet()).prune(
            before: limit, part: settings[.partToPrune])
        let records = removed.reduce(0) { $0 + $1.records }
        try Terminal.show(
            "Removed \(Set(removed.map(\.day)).count.counting("day")) before \(limit), with \(records.counting("record")).\n"
        )
        return .clean
    }
}
