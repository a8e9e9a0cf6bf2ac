import ReceiptFormats
import ReceiptSchemas
import ReceiptWire

/// A field that a rule points to, whether it is there or should have been.
///
/// Loose rules are broken often, so a reference is cheap to make, and is only turned into paths when it is shown.
struct FieldReference {
    enum Target: Hashable {
        case role(Role)
        case field(Int)
        /// The member that holds a signed document about such an entity.
        case documentOf(EntityKind)
    }

    /// What two breaches share if they come from one fault. All the twins of a date count as one.
    struct Identity: Hashable {
        let document: ObjectIdentifier
        let entity: Int
        let target: Target
    }

    let document: Receipt
    let entity: Int
    let target: Target

    var identity: Identity {
        var common = target
        if case .field(let id) = target {
            let twins = twins(of: id)
            common = twins.compactMap { document.family.fields[$0].role }.first.map(Target.role) ?? .field(twins[0])
        }
        let isOfDocument = if case .role(let role) = common { role.isOfDocument } else { false }
        return Identity(document: ObjectIdentifier(document), entity: isOfDocument ? 0 : entity, target: common)
    }

    private func twins(of id: Int) -> [Int] {
        let fields = document.family.fields
        return fields[id].parent.flatMap { fields[$0].twins.lazy.map(\.all).first { $0.contains(id) } } ?? [id]
    }

    /// The fields of the schema that it means.
    func fields(schemas: SchemaSet) -> [Field] {
        let family = document.family
        switch target {
        case .role(let role):
            return document.classification.fields(giving: role, to: entity)
        case .field(let id):
            return [family.fields[id]]
        case .documentOf(let kind):
            let members = family.fields[document.classification[entity: entity].field].members.map { family.fields[$0] }
            return members.filter { $0.documents.contains { schemas[$0]?.root.entity == kind } }
        }
    }

    /// Whether the field, or an object around it, already deviates from its schema, which then is the finding.
    func deviates(schemas: SchemaSet) -> Bool {
        guard !document.deviations.isEmpty else { return false }
        var candidates = fields(schemas: schemas)
        if case .role(let role) = target {
            candidates += document.classification.possibleFields(giving: role, to: entity)
        }
        return document.deviations.listed.contains { deviation in
            deviation.kind != .unknownField
                && candidates.contains { $0.path == deviation.path || $0.path.hasPrefix(deviation.path + ".") }
                && mayBeInEntity(deviation)
        }
    }

    /// A model leaves out what it does not know, and some leave out zeros. So absence in a copy proves nothing.
    var mayBeDroppedByModel: Bool {
        guard document.isCopyOfModel else { return false }
        return switch target {
        case .role(let role): !document.classification.has(role, of: entity)
        case .field(let id):
            !document.classification.outlines.contains { outline in
                document.classification.members(of: outline).contains { Int($0.field) == id }
            }
        case .documentOf: false
        }
    }

    /// The same field of another purchase excuses nothing.
    private func mayBeInEntity(_ deviation: Deviation) -> Bool {
        let classification = document.classification
        let places = classification.deviatingValues.filter { $0.deviation.path == deviation.path }.map(\.index)
        guard !places.isEmpty, classification.deviatingValues.count < Deviations.limit else { return true }
        let object = Value(document: classification.root.document, index: classification[entity: entity].index)
        return places.contains { place in
            (object.index..<object.endIndex).contains(place)
                || (place..<Value(document: object.document, index: place).endIndex).contains(object.index)
        }
    }
}
