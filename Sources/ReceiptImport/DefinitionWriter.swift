import ReceiptSchemas
import ReceiptWire

/// Writes a definition as a family's schema, with the named objects that it reaches under `$defs`.
struct DefinitionWriter {
    private struct Named {
        let name: String
        let definition: Definition
        /// How many references lie between the record and it.
        let distance: Int
    }

    private let root: Definition
    private let rootAddress: String?
    private var addresses: [String] = []
    private var named: [String: Named] = [:]
    /// An object that is farther from the record is left open.
    private var reach: Int = 0

    /// Each run writes all references out as it starts, so a larger family would slow every command down.
    private static let mostFields: Int = 20_000

    init(of root: Definition, at address: String?, from reader: inout DefinitionReader) throws(ImportError) {
        (self.root, rootAddress) = (root, address)
        var names: Set<String> = []
        var pending = root.references.map { (address: $0, distance: 1) }[...]
        while let (address, distance) = pending.popFirst() {
            guard named[address] == nil, address != rootAddress else { continue }
            let definition = try reader.definition(at: address)
            let plain = String(
                (address.split(separator: "/").last ?? "").map {
                    $0.isASCII && ($0.isLetter || $0.isNumber || "._-".contains($0)) ? $0 : "_"
                })
            let name = names.insert(plain).inserted ? plain : "\(plain)-\(addresses.count)"
            addresses.append(address)
            named[address] = Named(name: name, definition: definition, distance: distance)
            pending += definition.references.map { ($0, distance + 1) }
            reach = distance
        }
        reach = min(reach, Limits.nesting)
        while !fits {
            guard reach > 0 else {
                throw ImportError(
                    description: "it has over \(Self.mostFields.grouped) fields, or is nested too deeply; "
                        + "name a smaller schema with --object")
            }
            reach -= 1
        }
    }

    /// Whether the schema is within bounds with each reference written out, up to where it leads in a circle.
    private var fits: Bool {
        var count = 0
        func visit(_ definition: Definition, within outer: [String], depth: Int) -> Bool {
            count += 1
            guard count <= Self.mostFields, depth < Limits.nesting - 2 else { return false }
            guard let address = definition.reference else {
                return definition.children.allSatisfy { visit($0, within: outer, depth: depth + 1) }
            }
            guard !outer.contains(address), let target = target(at: address)?.definition
            else { return true }
            return visit(target, within: outer + [address], depth: depth + 1)
        }
        return visit(root, within: [], depth: 0)
    }

    private func target(at address: String) -> Named? { named[address].flatMap { $0.distance <= reach ? $0 : nil } }

    var schema: JSON {
        let definitions = addresses.compactMap(target).map { target in
            var definition = target.definition
            // Each reference says for itself whether it may be null.
            (definition.types, definition.isNullable) = ([.object], false)
            return JSON.Member(target.name, json(of: definition, named: ""))
        }
        var record = root
        (record.types, record.isNullable) = ([.object], false)
        return json(of: record, named: "").overlaid(
            with: JSON(omittingNil: ["$defs": definitions.nonEmpty.map(JSON.object)]))
    }

    private func json(of definition: Definition, named name: String) -> JSON {
        let types = definition.types.map { $0.union(definition.isNullable ? [.null] : []) }?.nonEmpty
        let holdsOthers = definition.types.map { !$0.isDisjoint(with: [.object, .array]) } ?? false
        if let address = definition.reference {
            let pointer = address == rootAddress ? "#" : target(at: address).map { "#/$defs/" + $0.name }
            return JSON(omittingNil: [
                "$ref": pointer, "x-holds": Self.sensitivity(of: definition, named: name)?.name,
                "type": types == [.object] && pointer != nil ? nil : types?.inSchema,
            ])
        }
        let values = holdsOthers ? nil : definition.values.map { $0 + (definition.isNullable ? [.null] : []) }
        let names = Set(definition.properties.map(\.name))
        let properties = definition.properties.groupedInOrder(by: \.name).map {
            JSON.Member($0, json(of: $1[0].definition, named: $0))
        }
        let isClosed = !properties.isEmpty && !definition.isOpen
        return JSON(omittingNil: [
            "type": types?.inSchema, "enum": values,
            "x-spellings": values == nil ? definition.spellings?.map(\.name) : nil,
            "x-holds": Self.sensitivity(of: definition, named: name)?.name,
            "pattern": definition.isSignedDigits ? "^-?[0-9]+$" : nil,
            "examples": definition.isSignedDigits ? ["1"] : nil,
            "additionalProperties": definition.mapValues.first.map { json(of: $0, named: "") }
                ?? (isClosed ? false.json : nil),
            "required": definition.required.filter(names.contains).nonEmpty,
            "properties": properties.nonEmpty.map(JSON.object),
            "items": definition.items.first.map { json(of: $0, named: name) },
        ])
    }

    private static func sensitivity(of definition: Definition, named key: String) -> Field.Sensitivity? {
        let name = FieldName(key)
        // The lines of an address have no telling names of their own.
        guard definition.types != [.object], definition.types != [.array] else { return name.isContact ? .secret : nil }
        guard definition.values == nil, definition.spellings == nil, definition.types != [.boolean] else { return nil }
        // A link to an invoice or a receipt opens it for anybody.
        let isLinkOrCard = name.words.last.map(["url", "pdf", "link", "last"].contains) == true
        return isLinkOrCard ? .secret : name.sensitivity
    }

    var notes: [String] {
        let tooFar = addresses.compactMap { named[$0] }.filter { $0.distance == reach + 1 }.map(\.name)
        let open =
            root.openPaths(under: "") + addresses.compactMap(target).flatMap { $0.definition.openPaths(under: $0.name) }
        let notes = [
            tooFar.nonEmpty.map {
                "Left open, since the schema would have over \(Self.mostFields.grouped) fields: \($0.inBrief)."
            },
            open.nonEmpty.map { "Left open, since the description does not list all their fields: \($0.inBrief)." },
        ]
        return notes.compactMap(\.self)
    }
}

extension Definition {
    fileprivate var references: [String] { reference.map { [$0] } ?? children.flatMap(\.references) }

    fileprivate func openPaths(under path: String) -> [String] {
        let isLeftOpen = types == [.object] && reference == nil && mapValues.isEmpty && (isOpen || properties.isEmpty)
        return (isLeftOpen ? [path.nonEmpty ?? "the record"] : [])
            + properties.flatMap { $1.openPaths(under: path.member($0)) }
            + items.flatMap { $0.openPaths(under: path + "[]") }
    }
}
