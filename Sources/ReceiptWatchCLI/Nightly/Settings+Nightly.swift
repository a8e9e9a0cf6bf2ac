import Foundation
import ReceiptAlerts
import ReceiptAnalysis
import ReceiptConfig
import ReceiptDumps
import ReceiptWire

/// The keys of the configuration that only `run` reads.
extension Settings {
    private static let defaultTimeLimit: Int = 1800
    private static let dayPlaceholder: String = "{day}"

    private func list<Item>(_ key: String, _ read: (Tree, _ number: Int) throws(TreeError) -> Item) throws(Failure)
        -> [Item]
    {
        try configuration?.read(key) { list throws(TreeError) in
            try list.items.enumerated().map { place, item throws(TreeError) in try read(item, place + 1) }
        } ?? []
    }

    func reportFiles() throws(Failure) -> [(path: String, format: ReportFormat)] {
        try list("reports") { item, _ throws(TreeError) in
            let endings = ReportFormat.byEnding.map(\.key).listed("or")
            return try item.parsed(expecting: "a file that ends in \(endings)") { path in
                ReportFormat(ofFile: path).map { (configuration?.resolved(path) ?? path, $0) }
            }
        }
    }

    func destinations() throws(Failure) -> [Destination] {
        try list("alerts") { item, number throws(TreeError) in
            try Destination(item, number: number, variables: ProcessInfo.processInfo.environment)
        }
    }

    func heartbeat() throws(Failure) -> Endpoint? {
        try configuration?.read("heartbeat") { item throws(TreeError) in
            if item.text == nil { try item.rejectKeys(outside: ["url", "url-from"]) }
            return try Endpoint(item, variables: ProcessInfo.processInfo.environment)
        }
    }

    /// The settings of a `catalog pull` for each item of `pull:`.
    func pulls() throws(Failure) -> [Settings] {
        let command = Command.catalogPull
        let items = try list("pull") { item, _ throws(TreeError) in
            if item.text == nil { try item.rejectFlags(outside: ["store"] + command.ownOptions.map(\.name)) }
            let stores = ["app-store", "google-play"]
            let store = try (item.text == nil ? item.required("store") : item).parsed(expecting: stores.listed("or")) {
                stores.contains($0) ? $0 : nil
            }
            return (store: store, item: item)
        }
        return try items.map { store, item throws(Failure) in
            let flags = [
                Option.output.name: [configuration?.resolved(store + ".json") ?? store + ".json"],
                Option.now.name: [now.description],
            ]
            let shared = try Settings(
                command: command, flags: flags, operands: [store], configuration: configuration, clock: now)
            return try configuration?.read(item) { item throws(TreeError) in
                try shared.overridden(by: item, in: command.ownOptions)
            } ?? shared
        }
    }

    /// Each source, or why it cannot be read. `ownFiles` are passed over in its folders.
    func nightlySources(besides ownFiles: [String]) throws(Failure) -> [Result<NightlySource, Failure>] {
        var names: Set<String> = []
        let items = try list("sources") { item, number throws(TreeError) in
            let name = try item["name"]?.string() ?? item["path"]?.text ?? String(number)
            guard names.insert(name).inserted else { throw item.error("there are two sources named '\(name)'") }
            return (name: name, item: item)
        }
        return items.map { name, item in
            Result { () throws(Failure) in try source(named: name, item, besides: ownFiles) }.mapError {
                Failure("source \(name): \($0)")
            }
        }
    }

    private func source(named name: String, _ item: Tree, besides ownFiles: [String]) throws(Failure) -> NightlySource {
        guard let configuration else { throw Failure("there is no configuration") }
        let (own, paths, words, seconds) = try configuration.read(item) { item throws(TreeError) in
            try item.rejectFlags(
                outside: ["name", "path", "command", "time-limit", Option.maxAge.name] + Option.ofDump.map(\.name))
            func texts(_ key: String) throws(TreeError) -> [String] {
                try (item[key]?.items ?? []).map { word throws(TreeError) in try word.string() }
            }
            let paths = try texts("path")
            let words = try texts("command")
            guard paths.isEmpty != words.isEmpty else { throw item.error("expected either path or command") }
            guard words.count > 1 || words.first?.contains(" ") != true else {
                throw item.error("command is a list of words, such as [psql, --csv, -c, SQL]; no shell reads it")
            }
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
                .files(try dumps(at: paths.map(configuration.resolved).flatMap(Self.expanding), besides: ownFiles))
            } else if words.contains(where: { $0.contains(Self.dayPlaceholder) }) {
                .commandForEachDay { day in
                    command(words.map { $0.replacing(Self.dayPlaceholder, with: day.description) }, on: day)
                }
            } else {
                .command(command(words, on: nil))
            }
        let deciding = (Option.ofDump + Option.ofRecords + [.contract]).flatMap { option in
            // The same configuration may be read from another folder.
            [option.name] + own.all(option).map { option.isPath ? NSString(string: $0).lastPathComponent : $0 }
        }
        return NightlySource(
            name: name, origin: origin, options: try own.dumpOptions(), settingsHash: StableHash.of(deciding),
            mostDaysOld: try own.count(.maxAge, in: 0...36_500))
    }

    /// The files that a path with `*` stands for. One that matches nothing stays, and is then reported as missing.
    private static func expanding(_ path: String) -> [String] {
        guard path.contains("*"), !FileManager.default.fileExists(atPath: path) else { return [path] }
        var found = glob_t()
        defer { globfree(&found) }
        guard glob(path, 0, nil, &found) == 0 else { return [path] }
        return (0..<Int(found.gl_pathc)).compactMap { found.gl_pathv[$0].map { String(cString: $0) } }
    }
}

extension Tree {
    /// As at the top of the file, a key may have `_` for `-`.
    fileprivate func rejectFlags(outside allowed: [String]) throws(TreeError) {
        try rejectKeys(outside: allowed + allowed.map { $0.replacing("-", with: "_") })
    }
}
