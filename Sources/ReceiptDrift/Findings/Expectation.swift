import ReceiptConfig
import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// What must keep arriving: one item of `expect:` in the configuration.
package struct Expectation: Sendable {
    private let family: String
    private let environment: StoreEnvironment
    /// The object that the conditions are about.
    private var objectPath: String = ""
    private var conditions: [(field: Field, value: String)] = []
    private let leastPerDay: Int?
    private let mostDaysOld: Int?

    package init(_ item: Tree, schemas: SchemaSet) throws(TreeError) {
        try item.rejectKeys(outside: ["family", "environment", "where", "at-least", "max-age"])
        let name = try item.required("family").string()
        guard let family = schemas[name] else {
            throw item.error("unknown family '\(name)'" + name.suggestion(among: schemas.families.map(\.name)))
        }
        self.family = name
        environment =
            try item["environment"]?.parsed(expecting: "production or sandbox") {
                name in [StoreEnvironment.production, .sandbox].first { $0.name == name }
            } ?? .production
        leastPerDay = try item["at-least"]?.count()
        mostDaysOld = try item["max-age"]?.count()
        guard leastPerDay != nil || mostDaysOld != nil else { throw item.error("expected at-least or max-age") }

        for entry in try item["where"]?.members() ?? [] {
            guard let field = family.field(at: entry.key), !field.constants.isEmpty else {
                let enums = family.fields.filter { !$0.constants.isEmpty }.map(\.path)
                throw entry.value.error(
                    "'\(entry.key)' is no field of \(name) with fixed values" + entry.key.suggestion(among: enums))
            }
            let value = try entry.value.string()
            let known = field.constants.map(\.text)
            guard known.contains(value) else {
                throw entry.value.error("\(entry.key) has no value '\(value)'" + value.suggestion(among: known))
            }
            let parent = String(field.path.dropLast(field.name.count + 1))
            guard conditions.isEmpty || parent == objectPath else {
                throw entry.value.error("the fields under where must be members of one object")
            }
            objectPath = parent
            conditions.append((field, value))
        }
    }

    private var name: String {
        "\(family) in \(environment.name)"
            + (conditions.isEmpty ? "" : " with " + conditions.map { "\($0.field.path) \($0.value)" }.listed("and"))
    }

    private func arrivals(in profile: Profile) -> [Day: Int] {
        var arrivals: [Day: Int] = [:]
        for (key, cell) in profile.cells where (key.environment ?? .production) == environment {
            let matching = cell.shapes.filter { shape, _ in
                shape.family == family && shape.path == objectPath
                    && conditions.allSatisfy { shape[$0.field.name]?.value == $0.value }
            }
            guard let day = key.day, !matching.isEmpty else { continue }
            arrivals[day, default: 0] += min(cell.records, matching.values.reduce(0) { $0 + $1.count })
        }
        return arrivals
    }

    /// The count is judged on yesterday, since today is not over.
    package func finding(in profile: Profile, today: Day) -> Finding? {
        let arrivals = arrivals(in: profile)
        let newest = self.arrivals(in: profile.withoutStrayUnsignedRecords).keys.filter { $0 <= today.advanced(by: 1) }
            .max()
        func subject(_ rule: String) -> Finding.Subject {
            let terms = conditions.map { "\($0.field.path)=\($0.value)" }.sorted()
            return Finding.Subject(
                .expectationUnmet, family: family, value: ([rule, environment.name] + terms).joined(separator: " "))
        }

        if let mostDaysOld, newest.map({ $0.distance(to: today) > mostDaysOld }) ?? true {
            let age = newest.map { "The newest record of \(name) is of \($0)" } ?? "There is no dated record of \(name)"
            return Finding(
                subject("max-age"), count: 0, outOf: 0,
                message: "\(age), and one at most \(mostDaysOld.counting("day")) old is expected.",
                firstSeen: newest?.advanced(by: 1), lastSeen: today)
        }
        guard let leastPerDay else { return nil }
        let judged = today.advanced(by: -1)
        let short = stride(from: judged, through: profile.days.min() ?? judged, by: -1).prefix {
            arrivals[$0, default: 0] < leastPerDay
        }
        guard let began = short.last else { return nil }
        let count = arrivals[judged] ?? 0
        return Finding(
            subject("at-least"), count: leastPerDay - count, outOf: leastPerDay,
            message:
                "\(count.counting("record")) of \(name) came on \(judged), and at least \(leastPerDay.grouped) a day are expected.",
            firstSeen: began, lastSeen: judged)
    }
}
