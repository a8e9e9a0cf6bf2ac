import Foundation
import ReceiptDrift
import ReceiptDumps
import ReceiptReports
import ReceiptScan
import ReceiptWire

extension Option {
    static let part: Option = Option(
        "part", .text("NAME"), help: "The part of the history (default each file's own path)")
    static let allowFewer: Option = Option("allow-fewer", help: "Replace a stored day even with one of fewer records")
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
        try OutputFile.write(table.lines.map { $0 + "\n" }.joined(), to: settings[.output])
        return .clean
    }

    static let historyPrune: Command = Command(
        name: "history prune", operands: "", operandCount: 0...0, summary: "Remove old days from the history",
        examples: [
            ("receiptwatch history prune --history history.db --keep-days 400", "Keep a little over a year"),
            ("receiptwatch history prune --history history.db --part old --before 2100-01-01", "Remove one part"),
        ],
        ownOptions: [.history, .before, .keepDays, .part, .now]
    ) { settings in
        let kept = try settings.count(.keepDays, in: 1...36_500).map { settings.now.day.advanced(by: 1 - $0) }
        guard let limit = try settings.day(.before) ?? kept else {
            throw Failure("history prune needs --before DATE or --keep-days N")
        }
        let removed = try settings.openHistory(schemas: settings.schemaSet()).prune(
            before: limit, part: settings[.part])
        let records = removed.reduce(0) { $0 + $1.records }
        try Terminal.show(
            "Removed \(Set(removed.map(\.day)).count.counting("day")) before \(limit), with \(records.counting("record")).\n"
        )
        return .clean
    }
}

/// Where `scan --history` puts what it read. It is opened before the work, so that a bad file fails at once.
struct HistoryOutput {
    private let history: History
    private let path: String
    private let part: String?
    private let allowsFewer: Bool

    init?(_ settings: Settings, scan: Scan) throws {
        guard let path = settings[.history] else { return nil }
        self.path = path
        (part, allowsFewer) = (settings[.part], try settings.isOn(.allowFewer))
        history = try History(path: path, creating: true, schemas: scan.examiner.reader.schemas)
    }

    /// Returns what it did, in sentences. A part that could not be read in full is left out, lest it replace whole days.
    func store(_ result: Scan.Result) throws -> [String] {
        var portions: [String: Portion] = [:]
        var broken: Set<String> = []
        for (source, portion) in zip(result.sources, result.portions) {
            let name =
                part
                ?? (source.path == DumpFile.standardInput
                    ? "standard input" : URL(filePath: source.path).standardizedFileURL.path)
            portions[name, default: Portion()].merge(portion)
            if !source.isWhole { broken.insert(name) }
        }
        let parts = portions.filter { !broken.contains($0.key) }.sorted { $0.key < $1.key }.map {
            (name: $0.key, portion: $0.value)
        }
        let outcomes = try history.store(parts, allowingFewer: allowsFewer)

        func sentence(_ outcome: History.Outcome, _ verb: String, _ reason: String = "") -> String? {
            guard let days = outcomes[outcome].map(Set.init), let first = days.min(), let last = days.max() else {
                return nil
            }
            return
                "\(verb) \(days.count.counting("day")) (\(first == last ? "\(first)" : "\(first) to \(last)"))\(reason)"
        }
        let undated = result.profile.cells.filter { $0.key.day == nil }.values.reduce(0) { $0 + $1.records }
        let sentences = [
            sentence(.added, "added"), sentence(.replaced, "replaced"),
            sentence(.skipped, "skipped", " already stored"),
            sentence(.kept, "kept", " as stored, since this scan has fewer records; --allow-fewer replaces them"),
            broken.isEmpty ? nil : "left out \(broken.count.counting("part")) that could not be read in full",
            undated == 0 ? nil : "left out \(undated.counting("record")) without a day; give --time-column or --day",
        ]
        return sentences.compactMap { $0.map { "\(path): \($0)" } }
    }
}
