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

    /// This place, or the top of the document that is here.
    func entering(_ value: JSON) -> Place {
        family(of: value).map { Place(family: $0, field: $0.root, schemas: schemas) } ?? self
    }
}

extension Field {
    /// How it usually writes a time, if it holds one.
    var timeSpelling: Spelling? { spellings.choices.first { $0.isEpoch || $0.name.contains("date") } }

    /// Whether the two tell the same time, as `expires_date` and `expires_date_ms` do.
    func isTwin(of other: Field) -> Bool {
        let stems = [name, other.name].map { $0.replacing(/([_-](ms|pst|formatted))+$/, with: "") }
        return stems[0] == stems[1] && timeSpelling != nil && other.timeSpelling != nil
    }

    /// Text as a value of this field's own type, as far as it reads as one.
    func scalar(_ text: String) -> JSON {
        let parsed = try? JSON(parsing: text.utf8Bytes)
        let isText = types.contains(.string) && !types.contains(.integer)
        return isText && (parsed?.double != nil || parsed?.boolean != nil) ? text.json : parsed ?? text.json
    }
}
