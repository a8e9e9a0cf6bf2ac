import Foundation
import ReceiptAnalysis
import ReceiptConfig
import ReceiptDumps
import ReceiptWire

/// The key `sources` of the configuration.
extension Settings {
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

    /// If one source has all the files of a command, its columns hold for them as they do in `run`. Flags still win.
    func describingOperandsAsTheirSource(for command: Command, flags: Set<String>) throws(Failure) -> Settings {
        // The name of an archive's member starts with the archive's path.
        let files = operands.map { $0.components(separatedBy: DumpReader.memberSeparator)[0] }.filter {
            FileManager.default.fileExists(atPath: $0)
        }
        guard let configuration, !files.isEmpty else { return self }
        let owners = configuration.items(of: "sources").filter { item in
            let paths = (item["path"]?.items ?? []).compactMap(\.text).flatMap {
                Wildcard(text: configuration.resolved($0)).paths
            }
            return files.allSatisfy { file in paths.contains { DumpFile.isPath(file, within: $0) } }
        }
        guard owners.count == 1 else { return self }
        let taken = Set(command.options.map(\.name)).subtracting(flags)
        return try configuration.read(owners[0]) { item throws(TreeError) in
            try overridden(by: item, in: Option.ofDump.filter { taken.contains($0.name) })
        }
    }

    private func source(named name: String, _ item: Tree, besides ownFiles: [String]) throws(Failure) -> NightlySource {
        guard let configuration else { throw Failure("there is no configuration") }
        let (own, paths, command) = try configuration.read(item) { item throws(TreeError) in
            try item.rejectFlags(
                outside: ["name", "path", "command", "time-limit", Option.maxAge.name] + Option.ofDump.map(\.name))
            let paths = try item["path"]?.words(of: "path") ?? []
            var command = try item["command"].map(ConfiguredCommand.init).flatMap { $0.words.isEmpty ? nil : $0 }
            guard paths.isEmpty != (command == nil) else { throw item.error("expected either path or command") }
            if let seconds = try (item["time-limit"] ?? item["time_limit"])?.count() {
                command?.secondsAllowed = seconds
            }
            return (try overridden(by: item, in: Option.ofDump + [.maxAge]), paths, command)
        }
        let origin: NightlySource.Origin
        if let command {
            let output = { command.output(named: name, speaker: "source \(name)", in: configuration.folder, on: $0) }
            origin = command.takesDay ? .commandForEachDay(output) : .command(output(nil))
        } else {
            let files = paths.flatMap { Wildcard(text: configuration.resolved($0)).paths }
            origin = .files(try dumps(at: files, besides: ownFiles))
        }
        return NightlySource(
            name: name, origin: origin, options: try own.dumpOptions(), settingsHash: own.hashOfWhatAffectsProfiles,
            mostDaysOld: try own.mostDaysOld())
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
