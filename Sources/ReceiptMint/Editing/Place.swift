import ReceiptSchemas
import ReceiptWire

/// Where in a schema a value stands.
struct Place {
    let family: Family
    /// Nil where the schema knows nothing.
    let field: Field?
    let schemas: SchemaSet

    var item: Place { Place(family: family, field: field?.items.map { family.fields[$0] }, schemas: schemas) }

    var members: [Field] { field?.members.map { family.fields[$0] } ?? [] }

    /// An attribute may also go by its number.
    func member(_ name: String) -> Place {
        let known = members.first { $0.name == name || $0.attribute.map(String.init) == name }
        return Place(family: family, field: known, schemas: schemas)
    }

    /// The family of the unsigned document that `value` is, if this is a place for one.
    func family(of value: JSON) -> Family? {
        guard let members = value.members, let names = field?.documents.nonEmpty else { return nil }
        func fit(_ family: Family) -> Int { members.count { family.field(at: $0.key) != nil } }
        return names.compactMap { schemas[$0] }.max { fit($0) < fit($1) }
    }

    /// How a scan will find `value` written, once it is sealed.
    func spelling(of value: JSON) -> Spelling? {
        if family(of: value) != nil { return .text }
        if field?.tag == .octetString, value.string != nil { return .binary }
        return (try? Document.json(value.compact.utf8Bytes)).map {
            Spelling(of: $0.root, as: field?.scrutiny ?? .described)
        }
    }

    /// The field at the end of a path, which may lead into a signed document.
    func field(along steps: ArraySlice<Edit.Step>) -> (family: Family, field: Field)? {
        guard let step = steps.first else { return field.map { (family, $0) } }
        guard case .member(let name) = step else { return item.field(along: steps.dropFirst()) }
        let inner = (field?.documents ?? []).compactMap { schemas[$0] }.map {
            Place(family: $0, field: $0.root, schemas: schemas)
        }
        return ([self] + inner).lazy.compactMap { $0.member(name).field(along: steps.dropFirst()) }.first
    }

    /// The fields that spell the same date as one of this object's members, which is among them.
    func twins(of member: Field) -> [Field] {
        (field?.twins.map(\.all).first { $0.contains(member.id) } ?? []).map { family.fields[$0] }
    }

    /// This place, or the top of the document that is here.
    func entering(_ value: JSON) -> Place {
        family(of: value).map { Place(family: $0, field: $0.root, schemas: schemas) } ?? self
    }
}

extension Field {
    /// Text as a value of this field's own type, as far as it reads as one.
    func scalar(_ text: String) -> JSON {
        let parsed = try? JSON(parsing: text.utf8Bytes)
        let isText = types.contains(.string) && !types.contains(.integer)
        return isText && (parsed?.double != nil || parsed?.boolean != nil) ? text.json : parsed ?? text.json
    }
}
