import ReceiptConfig
import ReceiptSchemas
import ReceiptWire

/// Why no family can be made from a description.
package struct ImportError: Error, CustomStringConvertible {
    package let description: String
}

/// An OpenAPI or a Google discovery document. Nothing that it refers to is fetched.
package struct APIDescription {
    /// What `--object` can name.
    private struct Object {
        let name: String
        let schema: Tree
        /// How other schemas refer to it.
        var address: String?
        var syntax: Syntax = .json
    }

    private let root: Tree

    private static let mostSuggestions: Int = 8

    /// In JSON or YAML.
    package init(_ text: Bytes) throws(TreeError) {
        root = text.trimmed.first == .openBrace ? try Tree(json: text) : try Tree(yaml: text)
    }

    /// What a `$ref` points to. Google's are bare names.
    func target(of address: String) -> Tree? {
        guard let keys = JSONPointer.keys(in: address) else { return root["schemas"]?[address] }
        return keys.reduce(root) { place, key in
            place?[key] ?? Int(key).flatMap { $0 < 0 ? nil : place?.items.dropFirst($0).first }
        }
    }

    private func followed(_ tree: Tree?) -> Tree? { tree?["$ref"]?.text.flatMap(target) ?? tree }

    private var schemas: [Object] {
        let sections: [(tree: Tree?, prefix: String)] = [
            (root["components"]?["schemas"], "#/components/schemas/"), (root["definitions"], "#/definitions/"),
            (root["schemas"], ""),
        ]
        return sections.flatMap { tree, prefix in
            (tree?.entries ?? []).map { Object(name: $0.key, schema: $0.value, address: prefix + $0.key) }
        }
    }

    /// Before version 3.1, vendors list them under `x-webhooks`.
    private var webhooks: [Object] {
        ["webhooks", "x-webhooks"].flatMap { root[$0]?.entries ?? [] }.compactMap { webhook in
            let body = followed(webhook.value)?.entries?.lazy.compactMap { followed($0.value["requestBody"]) }.first
            let contents = body?["content"]?.entries ?? []
            guard let content = contents.first(where: { $0.key.contains("json") }) ?? contents.first,
                let schema = content.value["schema"]
            else { return nil }
            return Object(name: webhook.key, schema: schema, syntax: content.key.contains("urlencoded") ? .form : .json)
        }
    }

    private func object(named name: String) throws(ImportError) -> Object {
        let all = schemas + webhooks
        if let object = all.first(where: { $0.name == name }) { return object }
        guard !all.isEmpty else {
            throw ImportError(
                description: "it has no named schema and no webhook; expected OpenAPI or a Google discovery document")
        }
        let names = all.map(\.name)
        let holding = names.filter { $0.lowercased().contains(name.lowercased()) }.sorted {
            ($0.count, $0) < ($1.count, $1)
        }
        let near = ([name.nearest(among: names)].compactMap(\.self) + holding).distinct.map { "'\($0)'" }
        let hint =
            near.isEmpty
            ? "it has \(names.inBrief)" : "did you mean \(Array(near.prefix(Self.mostSuggestions)).listed("or"))?"
        throw ImportError(description: "there is no schema or webhook '\(name)'; \(hint)")
    }

    package func draft(of name: String, asFamily family: String, today: Day) throws(ImportError) -> SchemaDraft {
        let object = try object(named: name)
        var reader = DefinitionReader(self)
        let definition = try reader.whole(object.schema, at: object.address)
        guard !definition.properties.isEmpty else {
            throw ImportError(
                description:
                    "'\(name)' is no object with properties, so it cannot be a record; name another with --object")
        }
        let writer = try DefinitionWriter(of: definition, at: object.address, from: &reader)
        let (marks, areRequired) = definition.marks
        guard !marks.isEmpty else {
            throw ImportError(description: "'\(name)' has no key by which to recognize it; name another with --object")
        }
        return SchemaDraft(
            family: family, version: version(today: today), marks: marks, areMarksRequired: areRequired,
            syntax: object.syntax,
            definition: writer.schema, notes: reader.omissions.notes + writer.notes + Self.tasksForAPerson)
    }

    private static let tasksForAPerson: [String] = [
        "x-recognize is a guess. Make sure that no other record that you store has these keys.",
        "x-holds was guessed from the names of fields. Mark any other personal data.",
        "No role is given. For normalize, rules and reconcile, add x-entity and x-fills.",
    ]

    private func version(today: Day) -> JSON {
        let info = root["info"] ?? root
        let stated = root["revision"]?.text ?? info["version"]?.text
        let source = (["Imported from", info["title"]?.text ?? "a description", stated] as [String?]).compactMap(\.self)
        let date = stated.flatMap { Day(String($0.prefix(10))) } ?? today
        return ["date": date, "basis": "seen-by", "source": source.joined(separator: " ")]
    }
}
