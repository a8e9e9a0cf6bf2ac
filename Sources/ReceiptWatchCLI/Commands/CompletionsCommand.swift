import Foundation

extension Command {
    static let completions: Command = Command(
        name: "completions", operands: "bash|zsh|fish", operandCount: 1...1,
        summary: "Print a shell's completions",
        examples: [
            ("source <(receiptwatch completions bash)", "For this bash session"),
            ("receiptwatch completions zsh > ~/.zfunc/_receiptwatch", "For zsh, with ~/.zfunc in fpath"),
            ("receiptwatch completions fish > ~/.config/fish/completions/receiptwatch.fish", "For fish"),
        ],
        ownOptions: []
    ) { settings in
        let completions = Completions(commands: Command.all)
        let scripts = ["bash": completions.bash, "zsh": completions.zsh, "fish": completions.fish]
        guard let script = scripts[settings.operands[0]] else { throw Failure("expected bash, zsh or fish") }
        try Terminal.show(script)
        return .clean
    }
}

private struct Completions {
    let commands: [Command]

    /// The words that can follow `typed`, which is nothing or the name of a group.
    private func words(after typed: [String]) -> String {
        let next = commands.filter { $0.words.starts(with: typed) }.compactMap { $0.words.dropFirst(typed.count).first }
        return Set(next).sorted().joined(separator: " ")
    }

    private var groups: [String] { Set(commands.filter { $0.words.count > 1 }.map { $0.words[0] }).sorted() }

    var bash: String {
        let cases = commands.map { command in
            let values = command.options.compactMap { option in
                option.choices.map { "\(option.flag)) words='\($0.joined(separator: " "))' ;; " }
            }
            let flags = (command.options.map(\.flag) + ["--help"]).joined(separator: " ")
            return
                "    '\(command.name) '*) case $previous in \(values.joined())*) [[ $current == -* ]] && words='\(flags)' ;; esac ;;"
        }
        return """
            _receiptwatch() {
                local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=
                case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
            \((groups.map { "    '\($0) ') words='\(words(after: [$0]))' ;;" } + cases).joined(separator: "\n"))
                ' ') words='\(words(after: [])) --help --version' ;;
                esac
                COMPREPLY=($(compgen -W "$words" -- "$current"))
            }
            complete -o default -F _receiptwatch receiptwatch

            """
    }

    var zsh: String {
        let cases = commands.map { command in
            let flags = command.options.map { option in
                let action = option.choices.map { "(\($0.joined(separator: " ")))" } ?? (option.isPath ? "_files" : " ")
                let help = option.help.filter { !"[]'".contains($0) }
                return
                    "'\(option.isRepeatable ? "*" : "")\(option.flag)[\(help)]\(option.placeholder == nil ? "" : ":value:" + action)'"
            }
            return "'\(command.name) '*) _arguments \(flags.joined(separator: " ")) '*:file:_files' ;;"
        }
        return """
            #compdef receiptwatch
            case "${words[2,CURRENT-1]} " in
            \((groups.map { "'\($0) ') compadd \(words(after: [$0])) ;;" } + cases).joined(separator: "\n"))
            ' ') compadd \(words(after: [])) ;;
            esac

            """
    }

    var fish: String {
        var lines = ["complete -c receiptwatch -n __fish_use_subcommand -f -a '\(words(after: []))'"]
        for group in groups {
            let next = words(after: [group])
            lines.append(
                "complete -c receiptwatch -n '__fish_seen_subcommand_from \(group); and not __fish_seen_subcommand_from \(next)' -f -a '\(next)'"
            )
        }
        for command in commands {
            let condition = command.words.map { "__fish_seen_subcommand_from \($0)" }.joined(separator: "; and ")
            for option in command.options {
                let value =
                    option.choices.map { " -x -a '\($0.joined(separator: " "))'" }
                    ?? (option.placeholder == nil ? "" : option.isPath ? " -r" : " -x")
                let help = option.help.replacingOccurrences(of: "'", with: "\\'")
                lines.append("complete -c receiptwatch -n '\(condition)' -l \(option.name)\(value) -d '\(help)'")
            }
        }
        return lines.asLines
    }
}
