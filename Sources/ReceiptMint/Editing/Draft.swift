import ReceiptSchemas
import ReceiptWire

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
