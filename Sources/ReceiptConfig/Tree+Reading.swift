import ReceiptWire

/// Readers that fail with the value's line.
extension Tree {
    package func error(_ cause: String) -> TreeError { TreeError(line: line, cause) }

    package func required(_ key: String) throws(TreeError) -> Tree {
        guard let value = self[key] else { throw error("'\(key)' is missing") }
        return value
    }

    package func string() throws(TreeError) -> String { try parsed(expecting: "one value") { $0 } }
    package func day() throws(TreeError) -> Day { try parsed(expecting: "a date such as 2026-11-20", Day.init) }

    package func count() throws(TreeError) -> Int {
        try parsed(expecting: "a whole number, 0 or more") { UInt32($0).map(Int.init) }
    }

    package func parsed<Parsed>(expecting expected: String, _ parse: (String) -> Parsed?) throws(TreeError) -> Parsed {
        guard let parsed = text.flatMap(parse) else {
            throw error("expected \(expected)" + (text.map { ", not '\($0.shortened(to: 40))'" } ?? ""))
        }
        return parsed
    }

    /// The entries of a map. Null has none.
    package func members() throws(TreeError) -> [Entry] {
        guard entries != nil || items.isEmpty else { throw error("expected lines of key: value") }
        return entries ?? []
    }

    package func rejectKeys(outside allowed: [String]) throws(TreeError) {
        for entry in try members() where !allowed.contains(entry.key) {
            throw TreeError(line: entry.line, entry.key.asUnknownKey(among: allowed))
        }
    }
}

extension String {
    /// The message for a key that is none of `allowed`. A slip can make a key of a value, which may be a secret.
    package func asUnknownKey(among allowed: [String]) -> String {
        guard count <= 40, !contains(where: ":/=@".contains) else {
            return "unknown key; is a colon missing, or the space after one?"
        }
        return "unknown key '\(self)'" + suggestion(among: allowed)
    }
}
