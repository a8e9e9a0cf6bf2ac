import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

extension Trends {
    /// Of production's records, or of all if there are none.
    package init(of profile: Profile, schemas: SchemaSet) {
        self.init()
        var versionCounts: [String: [String: [Day: Int]]] = [:]
        var shapeCounts: [Shape: [Day: Int]] = [:]
        for (key, cell) in profile.production.cells {
            guard let day = key.day, let family = key.family else { continue }
            for (version, count) in cell.versions {
                versionCounts[family, default: [:]][version, default: [:]][day, default: 0] += count
            }
            for (shape, tally) in cell.shapes { shapeCounts[shape, default: [:]][day, default: 0] += tally.count }
        }

        for family in schemas.families {
            let counts = versionCounts[family.name] ?? [:]
            let totals = Self.sum(counts.values)
            let versionLines = family.versions.compactMap { version in
                counts[version.id].map { Line(version.id, $0, of: totals) }
            }
            let objects = Dictionary(grouping: shapeCounts.filter { $0.key.family == family.name }, by: \.key.path)
            let fieldLines = family.fields.flatMap { object -> [Line] in
                guard let shapes = objects[object.path] else { return [] }
                let totals = Self.sum(shapes.map(\.value))
                return object.members.map { family.fields[$0] }.compactMap { field in
                    let having = shapes.filter { $0.key[field.name]?.hasValue == true }
                    return having.isEmpty ? nil : Line(field.path, Self.sum(having.map(\.value)), of: totals)
                }
            }
            if !versionLines.isEmpty { versions[family.name] = versionLines }
            if !fieldLines.isEmpty { presence[family.name] = fieldLines }
        }
    }

    private static func sum(_ counts: some Sequence<[Day: Int]>) -> [Day: Int] {
        counts.reduce(into: [:]) { $0.merge($1, uniquingKeysWith: +) }
    }
}

extension Trends.Line {
    fileprivate init(_ name: String, _ hits: [Day: Int], of totals: [Day: Int]) {
        self.init(name: name, days: totals.reduce(into: [:]) { $0[$1.key] = Share(hits[$1.key] ?? 0, of: $1.value) })
    }
}
