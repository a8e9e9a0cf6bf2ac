import ReceiptSchemas
import ReceiptWire

extension Bound {
    package static let shapes: Bound = Bound(name: "shapes", limit: 20_000)
}

/// How many records have an object of each shape.
struct ShapeStatistic: StructureStatistic {
    let storedName: String = "shapes"
    let isAboutContents: Bool = true
    let bounds: [Bound] = [.shapes]

    /// Each distinct outline is spelled out as a shape only once.
    private var known: [UInt64: Shape] = [:]

    func fingerprint(of record: ProfiledRecord) -> UInt64 {
        var hash: UInt64 = 0
        for document in record.documents {
            hash.absorb(document.family.identity)
            for outline in document.classification.outlines { hash.absorb(outline.hash) }
        }
        return hash
    }

    mutating func collect(_ record: ProfiledRecord, into cell: inout Cell) {
        if known.count > Bound.shapes.limit { known = [:] }
        for document in record.documents {
            for outline in document.classification.outlines {
                let key = outline.hash ^ document.family.identity
                let shape = known[key] ?? Shape(outline, of: document.classification)
                known[key] = shape
                cell.shapes[shape] = Tally()
            }
        }
    }

    func setCounts(to records: Tally, in cell: inout Cell) { cell.shapes.setAll(to: records) }

    func merge(_ other: Cell, into cell: inout Cell) { cell.shapes.merge(other.shapes, uniquingKeysWith: +) }

    func entryCount(in cell: Cell) -> Int { cell.shapes.count }

    func enforceBound(in scope: inout Profile) {
        scope.prune(\.shapes, to: .shapes, rank: \.fingerprint, weight: \.count)
        for index in scope.cells.indices where scope.cells.values[index].overflow[.shapes] != nil {
            let cell = scope.cells.values[index]
            scope.cells.values[index].slices = cell.slices.filter {
                if case .shape(let shape) = $0.key { cell.shapes[shape] != nil } else { true }
            }
        }
    }

    /// Shapes are long and many cells share them, so each is stored once, on a line of its own, and cells give its number.
    func stored(from cell: Cell, by writer: ProfileWriter) -> JSON? {
        writer.list(cell.shapes) { shape, tally in tally.stored(after: ["shape": writer.shapeNumbers[shape]]) }
    }

    func read(from stored: StoredCell, into cell: inout Cell) throws(ProfileDamage) {
        for item in stored.object.list(storedName) {
            cell.shapes[try stored.shape(of: item)] = try Tally(stored: item)
        }
    }
}

extension Shape {
    func stored(schemas: SchemaSet) -> JSON {
        let members = members.map { member in
            let fullPath = path.member(member.name)
            let storedPath = schemas.storedPath(for: fullPath, in: family)
            return JSON(omittingNil: [
                "name": storedPath == fullPath ? member.name : Self.lastName(in: storedPath),
                "spelling": member.spelling.name, "width": member.width, "value": member.value,
            ])
        }
        return ["family": family, "path": schemas.storedPath(for: path, in: family), "members": members]
    }

    convenience init(stored: StoredObject, schemas: SchemaSet) throws(ProfileDamage) {
        let family = try stored.text("family")
        let path = try stored.text("path")
        let isStoredByNumber = schemas[family]?.envelope == .pkcs7
        let members = try stored.list("members").map { member throws(ProfileDamage) in
            let name = try member.text("name")
            return Member(
                name: isStoredByNumber
                    ? Self.lastName(in: schemas.path(forStored: path.member(name), in: family)) : name,
                spelling: try member.parsed("spelling", Spelling.init(name:)),
                width: member.value["width"]?.integer.map(Int.init), value: member["value"])
        }
        self.init(family: family, path: schemas.path(forStored: path, in: family), members: members)
    }

    private static func lastName(in path: String) -> String { String(path.split(separator: ".").last ?? "") }
}
