import ReceiptAnalysis
import ReceiptConfig
import ReceiptDumps
import ReceiptWire

/// The key `sources` of the configuration.
extension Settings {
    private static let defaultTimeLimit: Int = 1800
    private static let dayPlaceholder: String = "{day}"

    /// Each source, or why it cannot be read. `ownFiles` are passed over in its folders.
    func nightlySources(besides ownFiles: [String]) -> [Result<NightlySource, Failure>] {
        var names: Set<String> = []
        let items = list("sources") { item, number throws(TreeError) in
            let name = try item["name"]?.string() ?? item["path"]?.text ?? String(number)
            guard names.insert(name).inserted else { throw item.error("there are two sources named '\(name)'") }
            return (name: name, item: item)
        }
        return items.map { named in
            named.flatMap { name, item in
                Result { () throws(Failure) in try source(named: name, item, besides: ownFiles) }.mapError {
                    Failure("source \(name): \($0)")
                }
            }
        }
    }

    private func source(named name: String, _ item: Tree, besides ownFiles: [String]) throws(Failure) -> NightlySource {
        guard let configuration else { throw Failure("there is no configuration") }
        let (own, paths, words, seconds) = try configuration.read(item) { item throws(TreeError) in
            try item.rejectFlags(
                outside: ["name", "path", "command", "time-limit", Option.maxAge.name] + Option.ofDump.map(\.name))
            let paths = try item["path"]?.words(of: "path") ?? []
            let words = try item["command"]?.commandWords() ?? []
            guard paths.isEmpty != words.isEmpty else { throw item.error("expected either path or command") }
            let seconds = try (item["time-limit"] ?? item["time_limit"])?.count() ?? Self.defaultTimeLimit
            return (try overridden(by: item, in: Option.ofDump + [.maxAge]), paths, words, seconds)
        }
        func command(_ words: [String], on day: Day?) -> CommandSource {
            CommandSource(
                name: day.map { "\(name)/\($0)" } ?? name, words: words, in: configuration.folder, day: day,
                secondsAllowed: seconds
            ) { errors in
                for line in errors.split(separator: "\n") { Terminal.complain("source \(name) said: \(line)") }
            }
        }
        let origin: NightlySource.Origin =
            if !paths.isEmpty {
                .files(
                    try dumps(at: paths.flatMap { Wildcard(text: configuration.resolved($0)).paths }, besides: ownFiles)
                )
            } else if words.contains(where: { $0.contains(Self.dayPlaceholder) }) {
                .commandForEachDay { day in
                    command(words.map { $0.replacing(Self.dayPlaceholder, with: day.description) }, on: day)
                }
            } else {
                .command(command(words, on: nil))
            }
        return NightlySource(
            name: name, origin: origin, options: try own.dumpOptions(), settingsHash: own.hashOfWhatAffectsProfiles,
            mostDaysOld: try own.count(.maxAge, in: 0...36_500))
    }

    /// A file such as a contract counts by its content, since it may be edited, or be read from another folder.
    private var hashOfWhatAffectsProfiles: UInt64 {
        let values = (Option.ofDump + Option.ofRecords + [.contract]).flatMap { option in
            [option.name]
                + all(option).flatMap { value -> [String] in
                    guard option.isPath else { return [value] }
                    let (label, path) = option.parts(of: value)
                    // A pipe can be read only once, and has no size.
                    let files = DumpFile.list([path]).filter { $0.size > 0 }
                    return [label ?? ""] + files.compactMap { try? InputFile.read($0.path).text }
                }
        }
        return StableHash.of(values)
    }
}

extension Tree {
    fileprivate func words(of key: String) throws(TreeError) -> [String] {
        try items.map { word throws(TreeError) in
            guard let text = word.text else { throw word.error("\(key): a word with {day} needs quotes") }
            return text
        }
    }

    func commandWords() throws(TreeError) -> [String] {
        let words = try words(of: "command")
        guard words.count > 1 || words.first?.contains(" ") != true else {
            throw error("command is a list of words, such as [psql, --csv, -c, SQL]; no shell reads it")
        }
        return words
    }
}
