import ReceiptReports
import ReceiptWire

enum Help {
    /// Nearly every use of a command that has one of these needs it.
    private static let everydayFlags: [String] = ["--format", "--output"]

    static func overview(of commands: [Command]) -> String {
        // One table, so that all the groups have the same columns.
        let lines = Dictionary(
            uniqueKeysWithValues: zip(commands.map(\.name), table(commands.map { [$0.name, $0.summary] })))
        let groups = Command.groups.compactMap { title, members in
            members.compactMap { lines[$0.name] }.nonEmpty.map { [title + ":"] + $0 }
        }
        let heading = [
            ["receiptwatch tells you which store receipts you no longer understand, and why. It works offline."],
            ["Usage: receiptwatch COMMAND [FLAGS]"],
        ]
        let ending = [
            ["Examples:"] + commands.prefix(4).flatMap { examples($0.examples.prefix(1)) },
            ["See receiptwatch COMMAND --help for a command's flags, and receiptwatch --version for this release."],
        ]
        return page(heading + groups + ending)
    }

    static func page(for command: Command) -> String {
        let wordsOfExamples = Set(command.examples.flatMap { $0.command.split(separator: " ").map(String.init) })
        let common = wordsOfExamples.union(everydayFlags + command.commonOptions.map(\.flag))
        let flags = zip(command.options, table(command.options.map(row))).map {
            (isCommon: common.contains($0.flag), line: $1)
        }
        let (first, others) = (flags.filter(\.isCommon).map(\.line), flags.filter { !$0.isCommon }.map(\.line))
        let sections: [[String]?] = [
            [command.summary + "."],
            ["Usage: " + command.usage],
            ["Examples:"] + examples(command.examples), first.nonEmpty.map { ["Common flags:"] + $0 },
            others.nonEmpty.map { [first.isEmpty ? "Flags:" : "More flags:"] + $0 },
            [
                "Each flag is also a key in receiptwatch.yml.",
                "Exit status: 0 nothing to report, 1 findings, 2 the job could not be done in full.",
            ],
        ]
        return page(sections.compactMap(\.self))
    }

    private static func row(for option: Option) -> [String] {
        let help = option.help + (option.isRepeatable ? "; repeatable" : "")
        guard let choices = option.choices else {
            return [[option.flag, option.placeholder].compactMap(\.self).joined(separator: " "), help]
        }
        return [option.flag + " WORD", help + ": " + choices.joined(separator: ", ")]
    }

    private static func examples(_ examples: some Sequence<(command: String, purpose: String)>) -> [String] {
        examples.flatMap { ["  # \($0.purpose)", "  \($0.command)"] }
    }

    private static func table(_ rows: [[String]]) -> [String] { TextTable(rows: rows).lines.map { "  " + $0 } }

    private static func page(_ sections: [[String]]) -> String {
        sections.map(\.asLines).joined(separator: "\n")
    }
}
