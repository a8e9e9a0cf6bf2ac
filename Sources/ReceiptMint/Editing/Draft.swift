import ReceiptSchemas
import ReceiptWire

/// Why something cannot be minted as asked.
package struct MintError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// A document before it is signed. The signed documents inside it are still plain objects.
package struct Draft: Sendable {
    package internal(set) var payload: JSON
    package let family: Family
    package var style: TestCertificate.PKCS7Style = .init()
    let schemas: SchemaSet

    package init(_ payload: JSON, of family: Family, in schemas: SchemaSet) {
        self.payload = payload
        self.family = family
        self.schemas = schemas
    }

    package init(_ payload: JSON, of name: String, in schemas: SchemaSet) throws(MintError) {
        guard let family = schemas[name] else { throw MintError("there is no family '\(name)'") }
        self.init(payload, of: family, in: schemas)
    }

    var top: Place { Place(family: family, field: family.root, schemas: schemas) }

    /// The payload, with each document directly inside it replaced.
    func mappingNestedDocuments(_ transform: (Draft) throws -> JSON) rethrows -> JSON {
        func visit(_ value: JSON, at place: Place) throws -> JSON {
            if let inner = place.family(of: value) { return try transform(Draft(value, of: inner, in: schemas)) }
            return try value.mappingChildren(at: place, visit)
        }
        return try visit(payload, at: top)
    }

    /// A copy without what one version lacks, by default the newest. A document inside it goes back to the same day.
    package func trimmed(to version: Int? = nil) -> Draft {
        func visit(_ value: JSON, at place: Place) -> JSON? {
            let version = version ?? family.versions.count - 1
            guard let field = place.field else { return value }
            guard field.lifetime.includes(version) else { return nil }
            guard field.constants.first(where: { $0.text == value.scalarText })?.lifetime.includes(version) == false
            else { return nested(value, at: place) ?? value.mappingChildren(at: place, visit) }
            return field.constants.first { $0.lifetime.includes(version) }.map { field.scalar($0.text) }
        }
        func nested(_ value: JSON, at place: Place) -> JSON? {
            guard let inner = place.family(of: value) else { return nil }
            let sameDay = version.map { own in inner.versions.lastIndex { $0.date <= family.versions[own].date } ?? 0 }
            return Draft(value, of: inner, in: schemas).trimmed(to: sameDay).payload
        }
        var copy = self
        copy.payload = visit(payload, at: top) ?? payload
        return copy
    }
}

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

extension JSON {
    /// An object or list with each of its children replaced, or dropped for nil. Anything else stays as it is.
    fileprivate func mappingChildren(at place: Place, _ transform: (JSON, Place) throws -> JSON?) rethrows -> JSON {
        if let array { return .array(try array.compactMap { try transform($0, place.item) }) }
        guard let members else { return self }
        return .object(
            try members.compactMap { member in
                try transform(member.value, place.member(member.key)).map { Member(member.key, $0) }
            })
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
