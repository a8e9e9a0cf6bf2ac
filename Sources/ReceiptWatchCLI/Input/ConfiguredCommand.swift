import ReceiptConfig
import ReceiptDumps
import ReceiptWire

/// A command in the configuration whose output is a dump: that of a source, or `ledger-command`.
struct ConfiguredCommand {
    private static let dayPlaceholder: String = "{day}"

    let words: [String]
    var secondsAllowed: Int = 1800

    init(_ item: Tree) throws(TreeError) {
        words = try item.words(of: "command")
        guard words.count > 1 || words.first?.contains(" ") != true else {
            throw item.error("command is a list of words, such as [psql, --csv, -c, SQL]; no shell reads it")
        }
    }

    var takesDay: Bool { words.contains { $0.contains(Self.dayPlaceholder) } }

    /// If it fails, what it wrote to its standard error is shown as the words of `speaker`.
    func output(named name: String, speaker: String, in folder: String?, on day: Day? = nil) -> CommandSource {
        let filled = day.map { day in words.map { $0.replacing(Self.dayPlaceholder, with: day.description) } } ?? words
        return CommandSource(
            name: day.map { "\(name)/\($0)" } ?? name, words: filled, in: folder, day: day,
            secondsAllowed: secondsAllowed
        ) { errors in
            for line in errors.split(separator: "\n") { Terminal.complain("\(speaker) said: \(line)") }
        }
    }
}

extension Tree {
    /// The items of a list of paths or of a command's words. YAML takes a bare `{day}` for a map.
    func words(of key: String) throws(TreeError) -> [String] {
        try items.map { word throws(TreeError) in
            guard let text = word.text else { throw word.error("\(key): a word with {day} needs quotes") }
            return text
        }
    }
}
