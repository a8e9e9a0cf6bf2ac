import ReceiptWire

/// Readers that fail with the value's line.
extension YAML {
    package func error(_ cause: String) -> YAMLError { YAMLError(line: line, cause) }

    package func required(_ key: String) throws(YAMLError) -> YAML {
        guard let value = self[key] else { throw error("'\(key)' is missing") }
        return value
    }

    package func string() throws(YAMLError) -> String { try parsed(expecting: "one value") { $0 } }
    package func day() throws(YAMLError) -> Day { try parsed(expecting: "a date such as 2026-11-20", Day.init) }

    package func count() throws(YAMLError) -> Int {
        try parsed(expecting: "a whole number, 0 or more") { UInt32($0).map(Int.init) }
    }

    package func parsed<Parsed>(expecting expected: String, _ parse: (String) -> Parsed?) throws(YAMLError) -> Parsed {
        guard let parsed = text.flatMap(parse) else {
            throw error("expected \(expected)" + (text.map { ", not '\($0)'" } ?? ""))
        }
        return parsed
    }

    /// The entries of a map. Null has none.
    package func members() throws(YAMLError) -> [Entry] {
        guard entries != nil || items.isEmpty else { throw error("expected lines of key: value") }
        return entries ?? []
    }

    package func rejectKeys(outside allowed: [String]) throws(YAMLError) {
        for entry in try members() where !allowed.contains(entry.key) {
            throw YAMLError(line: entry.line, "unknown key '\(entry.key)'" + entry.key.suggestion(among: allowed))
        }
    }
}
