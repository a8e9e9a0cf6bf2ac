import ReceiptSchemas
import ReceiptWire

/// Turns an app receipt's payload into a document whose keys are the names that the schema gives the attributes.
///
///     Payload   ::= SET OF Attribute
///     Attribute ::= SEQUENCE { type INTEGER, version INTEGER, value OCTET STRING }
///
/// A value is one further element, a nested payload or raw bytes. An attribute that the schema calls a list repeats.
struct AttributeDecoder: Sendable {
    private struct Key: Sendable {
        let type: Int64
        /// In `names`.
        let name: Range<Int>
        let isRaw: Bool
        /// For a list, the place in `levels` of its items.
        let items: Int?
    }

    /// The keys of one kind of object.
    private struct Level: Sendable {
        private var keys: [Key] = []
        /// Their types alone, which are quicker to search.
        private var types: [Int64] = []
        private(set) var lists: [Key] = []

        mutating func add(_ key: Key) {
            keys.append(key)
            types.append(key.type)
            if key.items != nil { lists.append(key) }
        }

        @inline(__always)
        func key(for type: Int64) -> Key? { types.firstIndex(of: type).map { keys[$0] } }
    }

    /// Some bytes, and where the document has its copy of them.
    private struct Source {
        let cursor: BERCursor
        let storedAt: Int
    }

    let family: Family
    /// The root's comes first.
    private var levels: [Level] = []
    /// All their names, one after another. Each document starts with a copy.
    private var names: Bytes = []

    init(_ family: Family) {
        self.family = family
        _ = addLevel(for: family.root)
    }

    private mutating func addLevel(for object: Field) -> Int {
        let level = levels.count
        levels.append(Level())
        for member in object.members.map({ family.fields[$0] }) {
            guard let type = member.attribute.map(Int64.init) else { continue }
            let name = names.count..<names.count + member.name.utf8.count
            names += member.name.utf8
            let items = member.items.map { addLevel(for: family.fields[$0]) }
            levels[level].add(Key(type: type, name: name, isRaw: member.tag == .octetString, items: items))
        }
        return level
    }

    func document(from payload: BERReader) throws(WireError) -> Document {
        var builder = DocumentBuilder(expectedBytes: names.count + payload.cursor.unread.count * 3 / 2)
        _ = builder.store(names)
        try open(payload, to: &builder) { source, input, builder throws(WireError) in
            try addObject(source, level: 0, in: input, to: &builder)
        }
        return builder.finish()
    }

    private func open(
        _ reader: BERReader, to builder: inout DocumentBuilder,
        adding add: (Source, Span<UInt8>, inout DocumentBuilder) throws(WireError) -> Void
    ) throws(WireError) {
        let source = Source(
            cursor: reader.cursor, storedAt: builder.store(reader.unread) - reader.cursor.unread.lowerBound)
        try reader.input.parsing { input throws(WireError) in try add(source, input, &builder) }
    }

    private func addObject(_ source: Source, level: Int, in input: Span<UInt8>, to builder: inout DocumentBuilder)
        throws(WireError)
    {
        var outer = source.cursor
        let attributes = try outer.enter(.set, "a set of attributes", in: input)
        try outer.expectEnd(of: "the attributes")
        let level = levels[level]
        let object = builder.open(.object, tag: .set)
        var repeated: [(type: Int64, value: BERCursor)] = []
        var rest = attributes
        while !rest.isAtEnd {
            let (type, value) = try Self.readAttribute(from: &rest, in: input)
            let key = level.key(for: type)
            if key?.items != nil {
                repeated.append((type, value))
                continue
            }
            if let key { builder.add(.string, stored: key.name) } else { builder.addKey(String(type).utf8Bytes) }
            try addValue(Source(cursor: value, storedAt: source.storedAt), as: key, in: input, to: &builder)
        }
        for key in level.lists {
            builder.add(.string, stored: key.name)
            let list = builder.open(.array)
            for (type, value) in repeated where type == key.type {
                try addValue(Source(cursor: value, storedAt: source.storedAt), as: key, in: input, to: &builder)
            }
            builder.close(list)
        }
        builder.close(object)
    }

    /// Returns the attribute's type, and a cursor at its OCTET STRING.
    private static func readAttribute(from attributes: inout BERCursor, in input: Span<UInt8>) throws(WireError) -> (
        Int64, BERCursor
    ) {
        var fields = try attributes.enter(.sequence, "an attribute", in: input)
        let typeField = try fields.read(.integer, "an attribute's type", in: input)
        guard let type = BERInteger.value(input.extracting(typeField.content)) else {
            throw typeField.unexpected(expected: "an attribute type of 1 to 8 bytes")
        }
        _ = try fields.read(.integer, "an attribute's version", in: input)
        return (type, fields)
    }

    private func addValue(_ source: Source, as key: Key?, in input: Span<UInt8>, to builder: inout DocumentBuilder)
        throws(WireError)
    {
        var fields = source.cursor
        guard fields.nextTag(in: input) != .chunkedOctetString else {
            let joined = try fields.joinChunks("an attribute's value", in: input)
            try fields.expectEnd(of: "the attribute")
            return try open(joined, to: &builder) { octets, input, builder throws(WireError) in
                try addOctets(octets, as: key, in: input, to: &builder)
            }
        }
        let octets = try fields.enter(.octetString, "an attribute's value", in: input)
        try fields.expectEnd(of: "the attribute")
        try addOctets(Source(cursor: octets, storedAt: source.storedAt), as: key, in: input, to: &builder)
    }

    /// What is not exactly one element is kept as raw bytes, so that the classifier can say that its type changed.
    private func addOctets(_ source: Source, as key: Key?, in input: Span<UInt8>, to builder: inout DocumentBuilder)
        throws(WireError)
    {
        func stored(_ range: Range<Int>) -> Range<Int> {
            range.lowerBound + source.storedAt..<range.upperBound + source.storedAt
        }
        if let items = key?.items, source.cursor.nextTag(in: input) == .set {
            return try addObject(source, level: items, in: input, to: &builder)
        }
        var cursor = source.cursor
        guard key?.isRaw != true, let element = try? cursor.read(nil, "a value", in: input), cursor.isAtEnd,
            element.tag.rawValue != 0
        else {
            return builder.add(.binary, stored: stored(source.cursor.unread), tag: .octetString)
        }
        let content = input.extracting(element.content)
        if element.tag == .integer, let number = BERInteger.value(content) {
            builder.addInteger(number, tag: .integer)
        } else if element.tag == .integer, let digits = BERInteger.decimal(content.copied) {
            builder.add(.number, digits.utf8Bytes, tag: .integer)
        } else {
            builder.add(element.tag.isText ? .string : .binary, stored: stored(element.content), tag: element.tag)
        }
    }
}
