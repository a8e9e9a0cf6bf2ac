import ReceiptConfig
import ReceiptWire

/// The ways in which the readers take a value from an entry.
extension Tree {
    /// Nil where the key is absent, null or empty.
    func optional<Parsed>(_ key: String, expecting expected: String, _ parse: (String) -> Parsed?) throws(TreeError)
        -> Parsed?
    {
        guard let value = self[key], value.text != "", !value.isNull else { return nil }
        return try value.parsed(expecting: expected, parse) as Parsed
    }

    func period(_ key: String) throws(TreeError) -> Period? {
        try optional(key, expecting: "a period such as P1M", Period.init)
    }
    func flag(_ key: String) -> Bool? { self[key]?.text.flatMap { Bool($0.lowercased()) } }
    func list(_ key: String) -> [Tree] { self[key]?.items ?? [] }
    func day(_ key: String) -> Day? { self[key]?.text.flatMap(Day.init) }

    /// How often an offer's period recurs. Sources leave out a 1.
    func recurrences(_ key: String) -> Int { max(1, self[key]?.text.flatMap { UInt16($0) }.map(Int.init) ?? 1) }

    /// The id of what a resource of App Store Connect is related to.
    package func related(_ name: String) -> String? { self["relationships"]?[name]?["data"]?["id"]?.text }
}

extension Product {
    /// A product whose id is at `key` of `entry`.
    init(idAt key: String, of entry: Tree, in path: String, store: Store?) throws(TreeError) {
        let id = try entry.required(key)
        self.init(id: try id.string(), origin: Locator(source: path, line: id.line))
        self.store = store
    }
}
