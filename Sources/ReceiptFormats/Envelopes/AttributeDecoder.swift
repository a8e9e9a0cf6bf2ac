import ReceiptSchemas
import ReceiptWire

/// Turns an app receipt's payload into a document whose keys are the names that the schema gives the attributes.
///
///     Payload   ::= SET OF Attribute
///     Attribute ::= SEQUENCE { type INTEGER, version INTEGER, value OCTET STRING }
///
/// A value is one further element, a nested payload or raw bytes. An attribute that the schema calls a list repeats.
struct AttributeDecoder: Sendable {
    private struct Level: Sendable {
        var keys: [Int64: (name: Bytes, isRaw: Bool)] = [:]
        var lists: [(type: Int64, name: Bytes, items: Level)] = []

        init(_ object: Field, in family: Family) {
            for member in object.members.map({ family.fields[$0] }) {
                guard let type = member.attribute.map(Int64.init) else { continue }
                if let items = member.items {
                    lists.append((type, member.name.utf8Bytes, Level(family.fields[items], in: family)))
                } else {
                    keys[type] = (member.name.utf8Bytes, member.tag == .octetString)
                }
            }
        }
    }

    let family: Family
    private let root: Level

    init(_ family: Family) {
        self.family = family
        root = Level(family.root, in: family)
    }

    func document(from payload: BERReader) throws(WireError) -> Document {
        var builder = DocumentBuilder(expectedBytes: payload.unread.count * 3 / 2)
        try Self.addObject(payload, level: root, to: &builder)
        return builder.finish()
    }

    private static func addObject(_ encoded: BERReader, level: Level, to builder: inout DocumentBuilder)
        throws(WireError)
    {
        var outer = encoded
        var attributes = try outer.enter(.set, "a set of attributes")
        try outer.expectEnd(of: "the attributes")
        try builder.addContainer(.object, tag: .set) { builder throws(WireError) in
            var repeated: [(type: Int64, value: BERReader)] = []
            while !attributes.isAtEnd {
                let (type, value) = try readAttribute(from: &attributes)
                if let key = level.keys[type] {
                    builder.addKey(key.name)
                    addScalar(value, isRaw: key.isRaw, to: &builder)
                } else if level.lists.contains(where: { $0.type == type }) {
                    repeated.append((type, value))
                } else {
                    builder.addKey(String(type).utf8Bytes)
                    addScalar(value, isRaw: false, to: &builder)
                }
            }
            for list in level.lists {
                builder.addKey(list.name)
                try builder.addContainer(.array) { builder throws(WireError) in
                    for (type, item) in repeated where type == list.type {
                        if item.nextTag == .set {
                            try addObject(item, level: list.items, to: &builder)
                        } else {
                            addScalar(item, isRaw: false, to: &builder)
                        }
                    }
                }
            }
        }
    }

    private static func readAttribute(from attributes: inout BERReader) throws(WireError) -> (Int64, BERReader) {
        var fields = try attributes.enter(.sequence, "an attribute")
        let typeField = try fields.read(.integer, "an attribute's type")
        guard let type = BERInteger.value(fields[typeField.content]) else {
            throw fields.unexpected(typeField, expected: "an attribute type of 1 to 8 bytes")
        }
        _ = try fields.read(.integer, "an attribute's version")
        let value = try fields.enterOctetString("an attribute's value")
        try fields.expectEnd(of: "the attribute")
        return (type, value)
    }

    /// What is not exactly one element is kept as raw bytes, so that the classifier can say that its type changed.
    private static func addScalar(_ value: BERReader, isRaw: Bool, to builder: inout DocumentBuilder) {
        var reader = value
        guard !isRaw, let element = try? reader.read("a value"), reader.isAtEnd, element.tag.rawValue != 0 else {
            return builder.add(.binary, value.unread, tag: .octetString)
        }
        let content = value[element.content]
        if element.tag == .integer, let number = BERInteger.value(content) {
            builder.addInteger(number, tag: .integer)
        } else if element.tag == .integer, let digits = BERInteger.decimal(content) {
            builder.add(.number, digits.utf8Bytes, tag: .integer)
        } else {
            builder.add(element.tag.isText ? .string : .binary, content, tag: element.tag)
        }
    }
}
