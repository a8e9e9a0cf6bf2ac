import ReceiptDumps
import ReceiptFindings

/// A flag, declared once. Parsing, help, completions and the keys of `receiptwatch.yml` all come from this.
struct Option: Sendable {
    enum Argument: Sendable {
        case none
        case text(String)
        /// In a configuration file, relative to that file.
        case path(String)
        /// A path, perhaps after `LABEL=`.
        case labelledPath(String)
        case choice([String])
    }

    let name: String
    let argument: Argument
    let help: String
    let isRepeatable: Bool

    init(_ name: String, _ argument: Argument = .none, repeatable: Bool = false, help: String) {
        self.name = name
        self.argument = argument
        self.help = help
        isRepeatable = repeatable
    }

    var flag: String { "--" + name }

    var placeholder: String? {
        switch argument {
        case .none: nil
        case .text(let placeholder), .path(let placeholder), .labelledPath(let placeholder): placeholder
        case .choice(let choices): choices.joined(separator: "|")
        }
    }

    var choices: [String]? { if case .choice(let choices) = argument { choices } else { nil } }
    var isPath: Bool {
        switch argument {
        case .path, .labelledPath: true
        default: false
        }
    }

    /// Takes a value apart into its label, if this flag has those, and the rest.
    func parts(of value: String) -> (label: String?, rest: String) {
        let label = value.prefix { $0 != "=" && $0 != "/" }
        guard case .labelledPath = argument, value.dropFirst(label.count).first == "=" else { return (nil, value) }
        return (String(label), String(value.dropFirst(label.count + 1)))
    }

    /// `value` with its path replaced, if this option takes one. A label before the path stays.
    func replacingPath(in value: String, by replacement: (String) -> String) -> String {
        guard isPath else { return value }
        let (label, path) = parts(of: value)
        return (label.map { $0 + "=" } ?? "") + replacement(path)
    }
}

extension Option {
    static func format(_ choices: [String]) -> Option {
        Option("format", .choice(choices), help: "Output format (default \(choices[0]))")
    }

    static let output: Option = Option("output", .path("FILE"), help: "Write here instead of to standard output")
    static let all: Option = Option("all", help: "List everything, not only what fits one screen")
    static let records: Option = Option("records", .path("FILE"), help: "Write one JSON line for each record")
    static let profile: Option = Option(
        "profile", .path("FILE"), help: "Write the profile: counts that can be added up")
    static let quarantine: Option = Option(
        "quarantine", .path("FILE"), help: "Keep the raw records that were not understood, owner-only")
    static let failOn: Option = Option(
        "fail-on", .choice(Severity.allCases.map(\.rawValue) + ["never"]),
        help: "The least severity that gives status 1 (default warning)")
    static let failOnNew: Option = Option(
        "fail-on-new", help: "Give status 1 only for findings that are new, worse or back again")

    static let app: Option = Option(
        "app", .text("ID"), repeatable: true, help: "A bundle id or package name of yours (default any)")
    static let trust: Option = Option(
        "trust", .path("PEM"), repeatable: true, help: "Root certificates to trust beside Apple's")
    static let googleKey: Option = Option(
        "google-key", .labelledPath("[APP=]FILE"), repeatable: true, help: "A Play licence key, for one package or any")
    static let huaweiKey: Option = Option(
        "huawei-key", .labelledPath("[APP=]FILE"), repeatable: true,
        help: "An AppGallery public key, for one package or any")
    static let amazonCertificate: Option = Option(
        "amazon-cert", .path("FILE"), repeatable: true, help: "A certificate with which Amazon SNS signs notifications")
    static let schemas: Option = Option(
        "schemas", .path("DIR"), repeatable: true,
        help: "A folder of your own families, and of extensions of the built-in ones")
    static let skipRule: Option = Option(
        "skip-rule", .text("ID"), repeatable: true, help: "A rule to switch off; rules list has their ids")
    static let day: Option = Option("day", .text("DATE"), help: "The day for records that have no time of their own")

    static let column: Option = Option(
        "column", .text("NAME"), help: "The column or dotted key of the receipt (default detected)")
    static let timeColumn: Option = Option("time-column", .text("NAME"), help: "The column of the arrival time")
    static let idColumn: Option = Option(
        "id-column", .text("NAME"), help: "The column of the row id, shown with examples")
    static let by: Option = Option("by", .text("NAME"), help: "The column of a segment, such as the client version")
    static let userColumn: Option = Option(
        "user-column", .text("NAME"),
        help: "The column of your own user id. It is counted, and neither stored nor shown")
    static let tokenColumn: Option = Option(
        "token-column", .text("NAME"), help: "The column of Play's purchase token, which most of Google's answers lack")
    static let dateOrder: Option = Option(
        "date-order", .choice(DateOrder.allCases.map(\.rawValue)),
        help: "Whether 01/11/2026 starts with the day or the month")
    static let pattern: Option = Option(
        "pattern", .text("REGEX"), help: "Finds the receipt in a log line, as its first or (?<receipt>…) group")

    static let table: Option = Option(
        "table", .text("NAME"), help: "The table of a SQLite file or a SQL dump (default detected)")
    static let query: Option = Option("query", .text("SQL"), help: "The SELECT that gives the rows of a SQLite file")

    static let config: Option = Option(
        "config", .path("FILE"), help: "The configuration file (default receiptwatch.yml, if it is there)")
    static let now: Option = Option("now", .text("DATE"), help: "The present, as a date or an RFC 3339 time")
    static let jobs: Option = Option("jobs", .text("N"), help: "How many threads to use (default one for each core)")

    /// What says how a dump is laid out.
    static let ofDump: [Option] = [
        .column, .timeColumn, .idColumn, .by, .userColumn, .tokenColumn, .dateOrder, .pattern, .table, .query,
    ]
    /// Those of them that most dumps need.
    static let mainColumns: [Option] = [.column, .timeColumn, .userColumn]
    /// What says how records are judged.
    static let ofRecords: [Option] = [.app, .trust, .googleKey, .huaweiKey, .amazonCertificate, .schemas, .skipRule]
    /// What every command that reads dumps takes.
    static let reading: [Option] = ofRecords + ofDump + [.day, .now, .jobs]
}
