import Foundation
import ReceiptConfig
import ReceiptWire

/// A value of a flag, and where the user wrote it.
struct Setting {
    let text: String
    /// The flag, or the file, line and key.
    let origin: String

    func rejected(expecting expected: String) -> Failure {
        // An address may hold a password or a token.
        let isAddress = text.contains("://") || text.contains("@")
        return Failure("\(origin): expected \(expected)" + (isAddress ? "" : ", not '\(text)'"))
    }
}

/// `receiptwatch.yml`. A key at the top applies to every command that has that flag; one under a command's name, to it alone.
struct Configuration {
    static let defaultPath: String = "receiptwatch.yml"
    /// Keys that are no flag, since they hold more than a value.
    private static let structuredKeys: [String] = [
        "expect", "server-mapping", "sources", "pull", "reports", "alerts", "heartbeat", "ledger-command",
    ]

    let path: String
    private let root: Tree
    /// The first key or value that no command takes. Only `run` goes on after one, to tell of it.
    private(set) var mistake: Failure?

    init(path: String, commands: [Command]) throws(Failure) {
        self.path = path
        let text = try InputFile.text(path)
        do { root = try Tree(yaml: text) } catch { throw Failure(error, in: path) }
        let sections = Dictionary(grouping: commands) { $0.words[0] }
        do {
            try check(root, against: commands, sections: sections.keys + Self.structuredKeys)
            for (name, members) in sections {
                if let section = root[name], section.text == nil { try check(section, against: members, sections: []) }
            }
        } catch {
            mistake = error
        }
    }

    var folder: String? { NSString(string: path).deletingLastPathComponent.nonEmpty }

    /// Reads one of the structured keys, if it is there.
    func read<Read>(_ key: String, with reader: (Tree) throws(TreeError) -> Read) throws(Failure) -> Read? {
        try root[key].map { value throws(Failure) in try read(value, with: reader) }
    }

    func items(of key: String) -> [Tree] { root[key]?.items ?? [] }

    /// Reads a part of the file, so that a mistake in it names the file and the line.
    func read<Read>(_ part: Tree, with reader: (Tree) throws(TreeError) -> Read) throws(Failure) -> Read {
        do { return try reader(part) } catch { throw Failure(error, in: path) }
    }

    private func failure(at line: Int, _ cause: String) -> Failure { Failure(TreeError(line: line, cause), in: path) }

    /// The values for `option`, or nil if the file has none that `command` can use.
    func settings(for option: Option, of command: Command) -> [Setting]? {
        // A command's own key wins even if it is null, which takes the one at the top back.
        if let section = root[command.words[0]], entry(for: option, in: section) != nil {
            return settings(for: option, in: section)
        }
        // A format that is meant for reports is nothing to `normalize`.
        return settings(for: option, in: root).flatMap { settings in
            settings.allSatisfy { option.choices?.contains($0.text) ?? true } ? settings : nil
        }
    }

    /// The values for `option` in one map of the file.
    func settings(for option: Option, in map: Tree) -> [Setting]? {
        guard let entry = entry(for: option, in: map), !entry.value.items.isEmpty else { return nil }
        return entry.value.items.map { item in
            Setting(
                text: option.replacingPath(in: item.text ?? "", by: resolved),
                origin: "\(path):\(item.line): \(entry.key)")
        }
    }

    private func entry(for option: Option, in map: Tree) -> Tree.Entry? {
        map.entries?.first { Self.flagName($0.key) == option.name }
    }

    func resolved(_ file: String) -> String { file.resolved(beside: path) }

    private static func flagName(_ key: String) -> String { key.replacingOccurrences(of: "_", with: "-") }

    private func check(_ map: Tree, against commands: [Command], sections: [String]) throws(Failure) {
        guard map.entries != nil || map.items.isEmpty else {
            throw failure(at: map.line, "expected lines of key: value")
        }
        let options = Dictionary(grouping: commands.flatMap(\.ownOptions), by: \.name)
        var seen: Set<String> = []
        for entry in map.entries ?? []
        where !sections.contains(entry.key) || (entry.value.text != nil && options[entry.key] != nil) {
            let name = Self.flagName(entry.key)
            guard let variants = options[name] else {
                throw failure(at: entry.line, entry.key.asUnknownKey(among: options.keys + sections))
            }
            guard seen.insert(name).inserted else { throw failure(at: entry.line, "'\(entry.key)' is there twice") }
            let items = entry.value.items
            let isRepeatable = variants[0].isRepeatable
            guard items.allSatisfy({ $0.text != nil }), items.count <= 1 || isRepeatable else {
                throw failure(
                    at: entry.line, "'\(entry.key)' takes \(isRepeatable ? "a value or a list of values" : "one value")"
                )
            }
            let choices = variants.flatMap { $0.choices ?? [] }.distinct
            if let text = items.first?.text, !choices.isEmpty, !choices.contains(text) {
                throw failure(at: entry.line, "\(entry.key): expected \(choices.listed("or")), not '\(text)'")
            }
        }
    }
}
