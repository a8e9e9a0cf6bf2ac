import Foundation
import ReceiptDumps
import ReceiptHistory
import ReceiptProfile
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// Where `scan --history` puts what it read. It is opened before the work, so that a bad file fails at once.
package struct HistoryUpdate {
    let history: History
    let path: String
    /// The one part that all files belong to. Without it, each file is a part.
    var part: String?
    private let allowsFewer: Bool

    /// With a `copy`, that file is changed in place of the history.
    package init(path: String, copy: String? = nil, part: String?, allowsFewer: Bool, schemas: SchemaSet) throws {
        self.path = path
        self.part = part
        self.allowsFewer = allowsFewer
        history = try History(path: copy ?? path, creating: true, schemas: schemas)
    }

    /// Relative to the history where it lies below that, so that the two can move together.
    func name(ofFile file: String) -> String {
        guard file != .standardInput else { return file.pathInWords }
        let whole = URL(filePath: file).standardizedFileURL.path
        let folder = URL(filePath: path).standardizedFileURL.deletingLastPathComponent().path + "/"
        return whole.hasPrefix(folder) ? String(whole.dropFirst(folder.count)) : whole
    }

    /// Returns what it did, in sentences, and the days that it kept since the scan has fewer of their records.
    /// A part that could not be read in full is left out, since it would replace whole days.
    func store(_ result: Scan.Result) throws -> (actions: [String], keptDays: [Day]) {
        var fileProfiles: [String: FileProfile] = [:]
        var broken: Set<String> = []
        for (source, fileProfile) in zip(result.sources, result.fileProfiles) {
            let name = part ?? self.name(ofFile: source.path)
            fileProfiles[name, default: FileProfile()].merge(fileProfile)
            if !source.isWhole { broken.insert(name) }
        }
        for index in fileProfiles.indices { fileProfiles.values[index].profile.enforceBounds() }
        let parts = fileProfiles.filter { !broken.contains($0.key) }.sorted { $0.key < $1.key }.map {
            (name: $0.key, fileProfile: $0.value)
        }
        let outcomes = try history.store(parts, allowingFewer: allowsFewer)

        func sentence(_ outcome: History.Outcome, _ verb: String, _ reason: String = "") -> String? {
            guard let days = outcomes[outcome].map(Set.init), let first = days.min(), let last = days.max() else {
                return nil
            }
            return
                "\(verb) \(days.count.counting("day")) (\(first == last ? "\(first)" : "\(first) to \(last)"))\(reason)"
        }
        let undated = result.profile.keeping { $0.day == nil }.recordCount
        let sentences = [
            sentence(.added, "added"), sentence(.replaced, "replaced"),
            sentence(.removed, "removed", ", whose records this scan dates otherwise"),
            sentence(.skipped, "skipped", " already stored"),
            sentence(.kept, "kept", " as stored, since this scan has fewer records; --allow-fewer replaces them"),
            broken.isEmpty ? nil : "left out \(broken.count.counting("part")) that could not be read in full",
            undated == 0 ? nil : "left out \(undated.counting("record")) without a day; give --time-column or --day",
        ]
        return (sentences.compactMap { $0.map { "\(path): \($0)" } }, outcomes[.kept] ?? [])
    }
}
