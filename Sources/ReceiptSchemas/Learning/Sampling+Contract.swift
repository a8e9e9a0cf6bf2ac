import ReceiptWire

extension Sampling {
    /// A draft of what a consumer accepts: what its fixtures always have, in the types and values that they show.
    package func contract(for consumer: String, family: Family) -> JSON {
        let summary = "Drafted from \(count.counting("fixture")). Remove what the service does not rely on."
        return SchemaDraft.dialect.overlaid(with: ["title": consumer, "description": summary, "x-family": family.name])
            .overlaid(with: demands(of: family.root, in: family))
    }

    private func demands(of field: Field?, in family: Family) -> JSON {
        let itemField = field?.items.map { family.fields[$0] }
        guard !isRepeated else {
            var item = self
            item.isRepeated = false
            return ["type": "array", "items": item.demands(of: itemField, in: family)]
        }
        let properties = members.map { name, member in
            JSON.Member(name, member.demands(of: field.flatMap { family.field(at: $0.path.member(name)) }, in: family))
        }
        let known = Set(field?.constants.map(\.text) ?? [])
        let isEnum = scalars.values?.nonEmpty?.keys.allSatisfy { known.contains($0.scalarText ?? "") } == true
        return JSON(omittingNil: [
            "type": typeNames, "enum": isEnum ? enumeration : nil, "required": alwaysThere.nonEmpty,
            "properties": properties.nonEmpty.map(JSON.object),
            "items": items.first?.demands(of: itemField, in: family),
        ])
    }

    var enumeration: [JSON] { scalars.sortedValues + (types.contains(.null) ? [.null] : []) }
}
