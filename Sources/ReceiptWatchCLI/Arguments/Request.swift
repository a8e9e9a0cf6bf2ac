import ReceiptWire

/// What the command line asks for.
enum Request {
    case help(String)
    /// The values of each flag that was given, by its name.
    case run(Command, flags: [String: [String]], operands: [String])

    init(_ arguments: [String], commands: [Command]) throws(Failure) {
        let wantsHelp =
            arguments.first == "help" || arguments.prefix { $0 != "--" }.contains { $0 == "--help" || $0 == "-h" }
        let words = Array(arguments.dropFirst(arguments.first == "help" ? 1 : 0))
        if ["--version", "-V"].contains(arguments.first) {
            self = .help("receiptwatch \(Main.version)\n")
        } else if let command = commands.first(where: { words.starts(with: $0.words) }) {
            self =
                wantsHelp
                ? .help(Help.page(for: command)) : try Self.parse(words.dropFirst(command.words.count), for: command)
        } else if wantsHelp {
            let group = commands.filter { $0.words.first == words.first }
            self = .help(Help.overview(of: group.isEmpty ? commands : group))
        } else {
            throw Self.unknownCommand(words, among: commands)
        }
    }

    private static func unknownCommand(_ words: [String], among commands: [Command]) -> Failure {
        guard let first = words.first, !first.hasPrefix("-") else {
            return Failure("expected a command first: \(commands.map(\.name).listed("or")); see receiptwatch --help")
        }
        let group = commands.filter { $0.words.first == first }.map(\.name)
        guard !group.isEmpty else {
            let hint = first.suggestion(among: commands.map { $0.words[0] }).nonEmpty ?? "; see receiptwatch --help"
            return Failure("unknown command '\(first)'" + hint)
        }
        return Failure("expected \(group.listed("or"))")
    }

    private static func parse(_ arguments: ArraySlice<String>, for command: Command) throws(Failure) -> Request {
        var rest = arguments
        var flags: [String: [String]] = [:]
        var operands: [String] = []
        while let argument = rest.popFirst() {
            if argument == "--" {
                operands += rest
                break
            }
            guard argument.hasPrefix("-"), argument != "-" else {
                operands.append(argument)
                continue
            }
            let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            let option = try option(parts[0], of: command)
            guard option.isRepeatable || flags[option.name] == nil else {
                throw Failure("\(option.flag) is given twice")
            }
            flags[option.name, default: []].append(
                try value(of: option, attached: parts.dropFirst().first, from: &rest))
        }
        guard command.operandCount.contains(operands.count) else {
            let fault = operands.count < command.operandCount.lowerBound ? "too few" : "too many"
            throw Failure("\(fault) arguments; usage: \(command.usage); see receiptwatch \(command.name) --help")
        }
        return .run(command, flags: flags, operands: operands)
    }

    private static func option(_ flag: String, of command: Command) throws(Failure) -> Option {
        if let option = command.options.first(where: { $0.flag == flag }) { return option }
        let hint = String(flag.drop { $0 == "-" }).suggestion(among: command.options.map(\.name), prefix: "--")
        throw Failure(
            "\(command.name) has no flag \(flag)" + (hint.nonEmpty ?? "; see receiptwatch \(command.name) --help"))
    }

    private static func value(of option: Option, attached: String?, from rest: inout ArraySlice<String>) throws(Failure)
        -> String
    {
        guard let placeholder = option.placeholder else { return attached ?? "true" }
        if let attached { return attached }
        guard let next = rest.popFirst(), !next.hasPrefix("--") else {
            throw Failure("\(option.flag) needs a value: \(placeholder)")
        }
        return next
    }
}
