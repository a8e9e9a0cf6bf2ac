import ReceiptConfig
import ReceiptWire

/// Where a server's own file keeps its products: one item of `server-mapping:` in the configuration.
package struct ServerMapping: Sendable {
    private let products: [String]
    private let requiredPath: String?
    private var paths: [ServerField: String] = [:]
    private var constants: [ServerField: Tree] = [:]
    private var translations: [ServerField: [String: String]] = [:]
    /// The power of ten that turns a price into major units.
    let priceExponent: Int
    let isLargestLevelHighest: Bool

    package init(_ item: Tree) throws(TreeError) {
        let fields = ServerField.allCases.map(\.rawValue)
        try item.rejectKeys(outside: fields + ["products", "having", "set", "values", "price-unit", "highest-level"])
        products = try item["products"]?.string().split(separator: ".").map(String.init) ?? []
        requiredPath = try item["having"]?.string()
        priceExponent =
            try item["price-unit"]?.parsed(expecting: "cents, milliunits or micros") {
                ["cents": -2, "milliunits": -3, "micros": -6][$0]
            } ?? 0
        isLargestLevelHighest =
            try item["highest-level"]?.parsed(expecting: "smallest or largest") {
                ["smallest": false, "largest": true][$0]
            } ?? false
        try item["set"]?.rejectKeys(outside: fields)
        try item["values"]?.rejectKeys(outside: fields)
        for field in ServerField.allCases {
            paths[field] = try item[field.rawValue]?.string()
            constants[field] = item["set"]?[field.rawValue]
            for entry in try item["values"]?[field.rawValue]?.members() ?? [] {
                translations[field, default: [:]][entry.key] = entry.value.text ?? ""
            }
        }
        guard ServerField.ids.contains(where: paths.keys.contains) else {
            throw item.error("expected id, apple-id or google-id")
        }
    }

    /// The folded names that a table's header must have one of.
    var idColumns: [String] { ServerField.ids.compactMap { paths[$0]?.folded } }

    /// An item without an id is no store product, and is passed over.
    func entries(in file: Tree) throws(TreeError) -> [ServerEntry] {
        var items = file.items.map { (key: Tree?.none, value: $0) }
        for step in products {
            items = items.flatMap { key, item -> [(key: Tree?, value: Tree)] in
                guard step == "*" else { return item.list(step).map { (key, $0) } }
                guard let entries = item.entries else { return [(key, item)] }
                return entries.flatMap { entry in
                    (entry.value.items.nonEmpty ?? [entry.value]).map {
                        (Tree(.scalar(entry.key), line: entry.line), $0)
                    }
                }
            }
        }
        let entries = items.compactMap { key, item -> ServerEntry? in
            func value(at path: String) -> Tree? {
                path == "$key" ? key : path == "$value" ? item : item.value(at: path)
            }
            guard requiredPath.map({ value(at: $0)?.isNull == false }) ?? true else { return nil }
            var values = paths.compactMapValues(value).merging(constants) { own, _ in own }
            for (field, words) in translations {
                if let old = values[field], let word = words[old.text ?? ""] {
                    values[field] = Tree(.scalar(word), line: old.line)
                }
            }
            let entry = ServerEntry(values, line: item.line)
            return entry.hasID ? entry : nil
        }
        guard !entries.isEmpty else {
            throw TreeError(
                line: 1,
                "server-mapping finds no product at '\(products.joined(separator: "."))'; check its products and id keys"
            )
        }
        if let unused = paths.sorted(by: { $0.key.rawValue < $1.key.rawValue }).first(where: { path in
            items.allSatisfy { !path.value.hasPrefix("$") && $0.value.value(at: path.value) == nil }
        }) {
            throw TreeError(
                line: items[0].value.line,
                "no product has '\(unused.value)', which server-mapping names for \(unused.key.rawValue)")
        }
        return entries
    }
}

extension Tree {
    fileprivate func value(at path: String) -> Tree? {
        self[path] ?? entries?.first { $0.key.folded == path.folded }?.value
            ?? path.split(separator: ".").reduce(self) { $0?[String($1)] }
    }
}
