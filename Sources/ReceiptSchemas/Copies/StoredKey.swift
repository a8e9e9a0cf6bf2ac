import ReceiptWire

/// What one key of a copy stands for.
enum StoredKey {
    /// A field of the schema, by its id.
    case field(Int)
    /// The same in another letter case.
    case respelled(Int)
    /// The store's own value of a field, which a model keeps beside the one that it parsed.
    case rawTwin(Int)
    /// The decoded form of the signed document that a field holds.
    case decoded(Int)
    /// Where a model keeps the fields that it does not know.
    case unknownFields
    case ofModel
    /// `isProof` if no store would use the name.
    case ofDatabase(isProof: Bool)
    case unknown

    // All of these are folded.
    private static let keysOfUnknownFields: Set<String> = ["unknownfields", "additionalproperties", "modeldata"]
    private static let keysOfModels: Set<String> = [
        "etag", "serverresponse", "internalgapimappings", "processed", "collectionkey", "forcesendfields", "nullfields",
    ]
    private static let keysOfDatabases: Set<String> = [
        "id", "pk", "sk", "ttl", "createdat", "updatedat", "insertedat", "modifiedat",
    ]
    /// Those of MongoDB and Mongoose, CouchDB, Spring Data and Cosmos DB. These are not folded.
    private static let reservedKeys: Set<String> = [
        "_id", "__v", "_rev", "_class", "_rid", "_self", "_etag", "_attachments", "_ts",
    ]

    init(_ key: Value, holding value: Value, in object: Field, of family: Family, schemas: SchemaSet) {
        if let id = family.tables.keys.value(of: key, in: object.id) {
            self = .field(id)
            return
        }
        func member(_ folded: Bytes) -> Int? { object.members.first { family.fields[$0].name.isFolded(to: folded) } }
        let folded = key.bytes.folded
        let withoutRaw =
            folded.hasPrefix("raw") ? folded.dropFirst(3) : folded.hasSuffix("raw") ? folded.dropLast(3) : nil
        // Google's .NET client gives each time a third way.
        let withoutOffset = folded.hasSuffix("datetimeoffset") ? folded.dropLast("datetimeoffset".count) : nil
        if Self.reservedKeys.contains(key.text) {
            self = .ofDatabase(isProof: true)
        } else if let id = member(folded) {
            self = .respelled(id)
        } else if let id = withoutRaw.flatMap(member) {
            self = .rawTwin(id)
        } else if Self.keysOfUnknownFields.contains(folded.text) {
            self = .unknownFields
        } else if Self.keysOfModels.contains(folded.text) || withoutOffset.flatMap(member) != nil {
            self = .ofModel
        } else if object.id == 0, Self.keysOfDatabases.contains(folded.text) {
            self = .ofDatabase(isProof: false)
        } else {
            self = Self.holder(ofDecoded: value, in: object, of: family, schemas: schemas).map(Self.decoded) ?? .unknown
        }
    }

    /// Libraries name a decoded document as they like, so it is told by its content.
    private static func holder(ofDecoded value: Value, in object: Field, of family: Family, schemas: SchemaSet) -> Int?
    {
        let isList = value.kind == .array
        func documents(_ id: Int) -> [String] {
            (isList ? family.fields[id].items : id).map { family.fields[$0].documents } ?? []
        }
        let holders = object.members.filter { !documents($0).isEmpty }
        guard !holders.isEmpty, let document = isList ? value.elements.first(where: { _ in true }) : value,
            document.kind == .object,
            let found = schemas.recognize(document) ?? schemas.recognizeIgnoringKeyCase(document)
        else { return nil }
        return holders.first { documents($0).contains(found.family.name) }
    }

    /// The field whose value it holds.
    var field: Int? {
        switch self {
        case .field(let id), .respelled(let id), .rawTwin(let id), .decoded(let id): id
        case .unknownFields, .ofModel, .ofDatabase, .unknown: nil
        }
    }
}
