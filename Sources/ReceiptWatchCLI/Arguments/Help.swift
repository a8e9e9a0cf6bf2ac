import ReceiptReports

enum Help {
    static func overview(of commands: [Command]) -> String {
        page([
            ["receiptwatch tells you which store receipts you no longer understand, and why. It works offline."],
            ["Usage: receiptwatch COMMAND [FLAGS]"],
            ["Commands:"] + table(commands.map { [$0.name, $0.summary] }),
            ["Examples:"] + commands.prefix(3).flatMap { examples($0.examples.prefix(1)) },
            ["See receiptwatch COMMAND --help for a command's flags, and receiptwatch --version for this release."],
        ])
    }

    static func page(for command: Command) -> String {
        let flags = command.options.map { option -> [String] in
            let help = option.help + (option.isRepeatable ? "; repeatable" : "")
            guard let choices = option.choices else {
                return [[option.flag, option.placeholder].compactMap(\.self).joined(separator: " "), help]
            }
            return [option.flag + " WORD", help + ": " + choices.joined(separator: ", ")]
        }
        return page([
            [command.summary + "."],
            ["Usage: receiptwatch \(command.name) \(command.operands)\(command.operands.isEmpty ? "" : " ")[FLAGS]"],
            ["Flags, each of which is also a key in receiptwatch.yml:"] + table(flags),
            ["Examples:"] + examples(command.examples),
            ["Exit status: 0 nothing to report, 1 findings, 2 the job could not be done in full."],
        ])
    }

    private static func examples(_ examples: some Sequence<(command: String, purpose: String)>) -> [String] {
        examples.flatMap { ["  # \($0.purpose)", "  \($0.command)"] }
    }

    private static func table(_ rows: [[String]]) -> [String] { TextTable(rows: rows).lines.map { "  " + $0 } }

    private static func page(_ sections: [[String]]) -> String {
        sections.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }
}
