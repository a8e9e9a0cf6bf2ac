import Foundation
import ReceiptAnalysis
import ReceiptDumps
import ReceiptWire

/// The text of the configuration that `init` writes.
struct ConfigurationDraft {
    let survey: ExportSurvey
    /// What the user named, as the new file must name it.
    let export: String
    /// The values of the flags that `init` was given, which `run` needs too.
    let given: [(key: String, values: [String])]
    /// The path of one of the export's files, as the new file must name it.
    let pathInConfiguration: (String) -> String

    var text: String {
        let apps =
            given.contains { $0.key == Option.app.name } || survey.apps.isEmpty
            ? [] : [(key: "app", values: survey.apps)]
        let hints = [
            survey.isMostlyUntrusted
                ? "# trust: root.pem   # most records are signed under a root that is not Apple's" : nil,
            survey.hasUncheckedSignatures
                ? "# google-key: licence.key   # from the Play Console; Google's signatures go unchecked without it"
                : nil,
        ]
        let top = (apps + given).map { "\($0.key): \(Self.yaml($0.values))" } + hints.compactMap(\.self)
        return """
            # The nightly job, which `receiptwatch run` does. docs/nightly.md explains each key.
            \((top + ["history: history.db"]).joined(separator: "\n"))
            scan: {history: null}   # only run stores days, so that a scan by hand leaves the history alone

            sources:
            \(sources.joined(separator: "\n"))

            reports: [report.html]

            # To hear of news, name the variable that holds a Slack webhook's address:
            # alerts:
            #   - {url-from: SLACK_WEBHOOK, format: slack}
            # To notice a job that never ran:
            # heartbeat: https://example.com/ping
            # To compare the store's products with your server's:
            # store: Products.storekit
            # server: products.csv

            """
    }

    private var sources: [String] {
        var names: Set<String> = []
        return survey.groups.flatMap { group in
            let paths =
                survey.groups.count == 1 && survey.leftOut.isEmpty
                ? [export] : patterns(for: group).map(pathInConfiguration)
            let stem = NSString(string: paths[0]).lastPathComponent.prefix { $0.isLetter || $0 == "_" }
            let wanted = stem.isEmpty ? "receipts" : String(stem)
            let name =
                sequence(first: 1) { $0 + 1 }.lazy.map { $0 == 1 ? wanted : "\(wanted)\($0)" }.first {
                    !names.contains($0)
                } ?? wanted
            names.insert(name)
            let isFixed = Set(paths) == Set(group.paths.map(pathInConfiguration))
            let remark = isFixed ? "   # no other file is read; a folder or a * would take in later ones" : ""
            return [
                "  - name: \(Self.yaml([name]))   # \(group.layout.printable)",
                "    path: \(Self.yaml(paths))\(remark)",
            ]
                + lines(for: group.columns)
        }
    }

    private func lines(for columns: ColumnGuess) -> [String] {
        func line(_ key: String, _ column: String?, _ purpose: String, isNeeded: Bool = false) -> String? {
            column.map { "    \(key): \(Self.yaml([$0]))   # \(purpose)" }
                ?? (isNeeded ? "    # \(key): NAME   # \(purpose); none was found" : nil)
        }
        return [
            line("time-column", columns.time, "when the record arrived", isNeeded: true),
            columns.isDateOrderOpen
                ? "    # date-order: dmy   # or mdy; needed if no date shows whether day or month comes first" : nil,
            line("id-column", columns.id, "shown with examples"),
            line("user-column", columns.user, "counted, and neither stored nor shown", isNeeded: true),
            line("by", columns.segment, "to tell a fault of one app version"),
        ].compactMap(\.self)
    }

    /// What also takes in tomorrow's files: the group's own folder, or else its files' names with `*` for their digits.
    private func patterns(for group: ExportSurvey.Group) -> [String] {
        let others = survey.groups.flatMap(\.paths).filter { !group.paths.contains($0) } + survey.leftOut.map(\.path)
        let folders = sequence(first: group.paths[0]) {
            NSString(string: $0).deletingLastPathComponent.nonEmpty.flatMap { $0 == "/" ? nil : $0 }
        }
        let own = Array(folders.dropFirst()).last { folder in
            group.paths.allSatisfy { $0.hasPrefix(folder + "/") } && !others.contains { $0.hasPrefix(folder + "/") }
        }
        if let own { return [own] }
        // One `*` for a whole date reads best. One for each number may be needed to leave the other files out.
        for digits in [/[0-9](?:[0-9_.T-]*[0-9])?/, /[0-9]+/] {
            let patterns = Set(
                group.paths.map { path in
                    let name = NSString(string: path).lastPathComponent
                    return String(path.dropLast(name.count)) + name.replacing(digits, with: "*")
                })
            if !patterns.contains(where: { others.contains(where: Wildcard(text: $0).matches) }) {
                return patterns.sorted()
            }
        }
        return group.paths
    }

    /// JSON's strings are YAML's too.
    private static func yaml(_ values: [String]) -> String {
        let words = values.map { value in
            let isPlain =
                value.first?.isLetter == true && value.utf8.allSatisfy { $0.isAlphanumeric || "._-/".utf8.contains($0) }
            return isPlain && value.lowercased() != "null" ? value : value.json.compact
        }
        return words.count == 1 ? words[0] : "[\(words.joined(separator: ", "))]"
    }
}
