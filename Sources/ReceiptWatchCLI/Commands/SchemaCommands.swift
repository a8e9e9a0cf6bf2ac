import ReceiptReports
import ReceiptSchemas
import ReceiptWire

extension Command {
    static let schemaList: Command = Command(
        name: "schema list", operands: "[FAMILY]", operandCount: 0...1,
        summary: "List the families, or one family's versions with their dates and sources",
        examples: [
            ("receiptwatch schema list", "Every family"),
            ("receiptwatch schema list apple.transaction", "The versions of one"),
        ],
        ownOptions: [.listFormat, .output, .schemas]
    ) { settings in
        let schemas = try settings.schemaSet()
        let chosen = try settings.operands.first.map { try schemas.family(named: $0) }
        let table =
            chosen.map { family in
                TextTable(
                    heading: ["version", "date", "basis", "source"],
                    rows: family.versions.map { [$0.id, "\($0.date)", $0.basis.name, $0.source] })
            }
            ?? TextTable(
                heading: ["family", "versions", "newest", "title"],
                rows: schemas.families.map { [$0.name, "\($0.versions.count)", $0.versions.last?.id ?? "", $0.title] },
                numericColumns: [1])
        let families = (chosen.map { [$0] } ?? schemas.families).map { family -> JSON in
            ["family": family.name, "title": family.title, "versions": family.versions.map(\.json)]
        }
        return try settings.write(lines: table.lines, orJSON: ["families": families])
    }

    static let schemaShow: Command = Command(
        name: "schema show", operands: "FAMILY[@VERSION]", operandCount: 1...1,
        summary: "Print one version of a family as plain JSON Schema",
        examples: [
            ("receiptwatch schema show apple.transaction", "The newest version"),
            (
                "receiptwatch schema show apple.transaction@1.15 --output transaction.schema.json",
                "An older one, for your own validator"
            ),
        ],
        ownOptions: [.format(["json"]), .output, .schemas]
    ) { settings in
        let (family, version) = try settings.schemaSet().version(named: settings.operands[0])
        try OutputFile.write(
            family.plainSchema(version: version ?? family.versions.count - 1).pretty, to: settings[.output])
        return .clean
    }

    static let schemaDiff: Command = Command(
        name: "schema diff", operands: "FAMILY@OLD [FAMILY@NEW]", operandCount: 1...3,
        summary: "List the fields and values that one version has and another lacks",
        examples: [
            ("receiptwatch schema diff apple.transaction@1.8 apple.transaction@1.15", "Two versions"),
            ("receiptwatch schema diff apple.transaction@1.15", "All that came since one"),
            ("receiptwatch schema diff apple.transaction 1.8 1.15", "The same as the first, with less typing"),
        ],
        ownOptions: [.listFormat, .output, .schemas]
    ) { settings in
        let schemas = try settings.schemaSet()
        let (family, first) = try schemas.version(named: settings.operands[0])
        let others = try settings.operands.dropFirst().map { name in
            let (other, version) = try schemas.version(
                named: name.contains("@") || schemas[name] != nil ? name : "\(family.name)@\(name)")
            guard other === family else { throw Failure("schema diff compares versions of one family") }
            return version ?? family.versions.count - 1
        }
        let named = (first.map { [$0] } ?? []) + others
        guard named.count <= 2 else { throw Failure("schema diff compares two versions") }
        let old = named.first ?? 0
        let new = named.dropFirst().first ?? family.versions.count - 1
        let changes = family.changes(from: old, to: new).sorted { $0.version.date < $1.version.date }
        let rows = changes.map { change in
            [
                (change.isAddition ? "+ " : "- ") + change.path + (change.value.map { " = \($0)" } ?? ""),
                change.version.id, change.version.citation,
            ]
        }
        let entries = changes.map { change in
            JSON(omittingNil: [
                "change": change.isAddition ? "added" : "removed", "path": change.path, "value": change.value,
                "version": change.version.json,
            ])
        }
        let from = family.versions[old].id
        let to = family.versions[new].id
        return try settings.write(
            lines: ["\(family.name) \(from) to \(to): \(changes.count.counting("change"))"]
                + TextTable(rows: rows).lines,
            orJSON: ["family": family.name, "from": from, "to": to, "changes": entries])
    }
}

extension Family.Version {
    fileprivate var json: JSON { ["id": id, "date": date, "basis": basis.name, "source": source] }
}
