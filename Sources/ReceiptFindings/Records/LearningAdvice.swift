import ReceiptWire

/// Writes the command that learns unrecognized records, so that it reads their dump as this run did.
package struct LearningAdvice: Sendable {
    /// The flags that say where the records are in a dump, and which of them are known already.
    package var flags: [(name: String, value: String)] = []

    /// The files and folders that the run was given.
    package var paths: [String] = []

    package init() {}

    func command(learning source: String, having key: String) -> String {
        // One file of a folder or an archive may hold a single record.
        let source = paths.contains(source) ? source : paths.first(where: source.hasPrefix) ?? source
        let name = key.lowercased()
        let folder = flags.first { $0.name == "schemas" }?.value ?? "schemas"
        let all = flags + [("having", key), ("family", "\(name).record"), ("output", "\(folder)/\(name).json")]
        return (["receiptwatch schema learn", Self.quoted(source)] + all.map { "--\($0) \(Self.quoted($1))" }).joined(
            separator: " ")
    }

    private static func quoted(_ word: String) -> String {
        let isPlain = !word.isEmpty && word.utf8.allSatisfy { $0.isAlphanumeric || "_-./".utf8.contains($0) }
        return isPlain ? word : "'" + word.replacing("'", with: "'\\''") + "'"
    }
}
