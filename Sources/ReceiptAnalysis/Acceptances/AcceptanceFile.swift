import ReceiptConfig
import ReceiptFindings
import ReceiptWire

/// The YAML file of accepted findings that `docs/stored-files.md` describes. It is sorted by id, so that it merges well.
package struct AcceptanceFile {
    private static let formatVersion: Int = 1

    package private(set) var acceptances: [Acceptance] = []

    package init() {}

    package init(parsing text: Bytes) throws(TreeError) {
        let root = try Tree(yaml: text)
        try root.rejectKeys(outside: ["version", "accepted"])
        if let version = root["version"], try version.count() > Self.formatVersion {
            throw version.error("this release reads up to version \(Self.formatVersion); upgrade receiptwatch")
        }
        for entry in root["accepted"]?.items ?? [] {
            try entry.rejectKeys(outside: ["id", "finding", "related", "reason", "date", "until", "per-day"])
            var acceptance = Acceptance(
                id: try entry.required("id").string(), reason: try entry.required("reason").string(),
                date: try entry.required("date").day())
            acceptance.until = try entry["until"]?.day()
            acceptance.perDay = try entry["per-day"]?.count()
            acceptance.finding = try entry["finding"]?.string()
            acceptance.related = entry["related"]?.items.compactMap(\.text)
            add(acceptance)
        }
    }

    /// It takes the place of an earlier one with the same id.
    package mutating func add(_ acceptance: Acceptance) {
        acceptances = (acceptances.filter { $0.id != acceptance.id } + [acceptance]).sorted { $0.id < $1.id }
    }

    package var text: String {
        let entries = acceptances.map { acceptance in
            let members =
                JSON(omittingNil: [
                    "id": acceptance.id, "finding": acceptance.finding, "related": acceptance.related,
                    "reason": acceptance.reason,
                    "date": acceptance.date,
                    "until": acceptance.until, "per-day": acceptance.perDay,
                ]).members ?? []
            return "  - " + members.map { "\($0.key): \(Self.yaml($0.value))\n" }.joined(separator: "    ")
        }
        return
            "# Findings that fail no run. `receiptwatch accept` rewrites this file.\nversion: \(Self.formatVersion)\naccepted:\n"
            + entries.joined()
    }

    /// JSON is YAML, but for the characters that JSON writes as surrogate pairs and the two that YAML forbids.
    private static func yaml(_ value: JSON) -> String {
        guard let text = value.string else { return value.compact }
        let escaped = text.unicodeScalars.map { scalar in
            let needsLongEscape = scalar.value >= 0xFFFE && (scalar.value <= 0xFFFF || scalar.steersDisplay)
            let quoted = String(scalar).json.compact.utf8Bytes
            return needsLongEscape ? "\\U" + Hex.encode(scalar.value) : quoted.dropFirst().dropLast().text
        }
        return "\"" + escaped.joined() + "\""
    }
}
