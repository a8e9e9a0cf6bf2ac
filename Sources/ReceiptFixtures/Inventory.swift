import ReceiptFindings
import ReceiptProfile
import ReceiptSchemas
import ReceiptWire

/// One kind of object, list order or deviation, and the records that have it.
struct Variant {
    /// Nil for what is no object.
    let shape: Shape?
    let family: String
    /// All that it shows, in any sort of object.
    let features: [Feature]
    /// What each of the members that decide what else to expect says. Nil is absent, and empty is any value.
    let stratumFields: [(name: String, value: String?)]
    var records: Tally = Tally()
    var days: ClosedRange<Day>?

    /// "type=Consumable", or "expires_date is set". Nil where objects come in one sort.
    var stratum: String? {
        stratumFields.compactMap { name, value in value.map { $0.isEmpty ? "\(name) is set" : "\(name)=\($0)" } }
            .joined(separator: " and ").nonEmpty
    }

    /// Whether each member has a value, is blank or is absent. That varies with the sort, where the rest does not.
    var states: [Feature] {
        features.filter { feature in
            if case .spelling(let spelling) = feature.aspect { return !spelling.isValue }
            return feature.aspect == .presence || feature.aspect == .absence
        }
    }

    fileprivate mutating func add(_ tally: Tally, on day: Day?) {
        records = records + tally
        if let day { days = min(day, days?.lowerBound ?? day)...max(day, days?.upperBound ?? day) }
    }
}

/// All that some cells of a profile show, less what fixtures are meant to differ in: signer, app, product, environment.
struct Inventory {
    /// The commonest first.
    let variants: [Variant]
    /// The records that show each feature, and the last day on which one did.
    private(set) var features: [Feature: (records: Tally, lastDay: Day?)] = [:]
    private var objects: [[String]: [Variant]] = [:]

    init(_ cells: [CellKey: Cell], schemas: SchemaSet) {
        var shapes: [Shape: Variant] = [:]
        var singles: [Feature: Variant] = [:]
        for (key, cell) in cells {
            for (shape, tally) in cell.shapes {
                guard let variant = shapes[shape] ?? Self.variant(of: shape, schemas: schemas) else { continue }
                shapes[shape, default: variant].add(tally, on: key.day)
            }
            for (feature, tally) in Self.singleFeatures(of: cell) {
                singles[
                    feature,
                    default: Variant(shape: nil, family: feature.family, features: [feature], stratumFields: [])
                ]
                .add(tally, on: key.day)
            }
        }
        let ranked = shapes.map { ($1, $0.fingerprint) } + singles.map { ($1, $0.untested.hash) }
        variants = ranked.sorted { ($1.0.records.count, $0.1) < ($0.0.records.count, $1.1) }.map(\.0)
        for variant in variants {
            if let shape = variant.shape { objects[[shape.family, shape.path], default: []].append(variant) }
            for feature in variant.features {
                let (records, lastDay) = features[feature] ?? (Tally(), nil)
                features[feature] = (records + variant.records, later(lastDay, variant.days?.upperBound))
            }
        }
    }

    func has(_ feature: Feature) -> Bool { features[feature] != nil }

    func objects(of family: String, at path: String) -> [Variant] { objects[[family, path]] ?? [] }

    /// A record counts once for each shape that it has there.
    func count(of family: String, at path: String) -> Int {
        objects(of: family, at: path).reduce(0) { $0 + $1.records.count }
    }

    private static func variant(of shape: Shape, schemas: SchemaSet) -> Variant? {
        guard let family = schemas[shape.family], let object = family.field(at: shape.path), !object.tellsEnvironment
        else { return nil }
        let fields = object.members.map { family.fields[$0] }.filter { !$0.tellsEnvironment }
        let features = fields.flatMap { field in
            aspects(of: shape[field.name]).map { Feature(family: family.name, path: field.path, aspect: $0) }
        }
        let whole = shape.path.isEmpty ? [Feature(family: family.name, path: "", aspect: .document)] : []
        let stratumFields = fields.filter(\.isStratum).map { field in
            (field.name, shape[field.name].flatMap { $0.hasValue ? $0.value ?? "" : nil })
        }
        return Variant(shape: shape, family: family.name, features: whole + features, stratumFields: stratumFields)
    }

    private static func aspects(of member: Shape.Member?) -> [Feature.Aspect] {
        guard let member else { return [.absence] }
        let details: [Feature.Aspect?] = [
            member.hasValue ? .presence : nil, .spelling(member.spelling), member.width.map { .width($0) },
            member.value.map { .value($0) },
        ]
        return details.compactMap(\.self)
    }

    /// What a shape does not hold.
    private static func singleFeatures(of cell: Cell) -> [(Feature, Tally)] {
        let traits = cell.traits.compactMap { trait, tally -> (Feature, Tally)? in
            switch trait {
            case .order(let order, let family, let path):
                (Feature(family: family, path: path, aspect: .order(order)), tally)
            case .encoding(let encoding, let family):
                (Feature(family: family, path: "", aspect: .encoding(encoding)), tally)
            case .contract: nil
            }
        }
        let deviations = cell.issues.compactMap { found, tally -> (Feature, Tally)? in
            guard case .deviation(let kind, _, _) = found.issue, !isShownByShape(kind) else { return nil }
            return Feature(shownBy: found.issue).map { ($0, Tally(count: tally.count, example: tally.examples.first)) }
        }
        return traits + deviations
    }

    private static func isShownByShape(_ kind: Deviation.Kind) -> Bool {
        switch kind {
        case .unknownField, .unknownValue, .duplicateKey, .typeChanged(to: .asn1): false
        case .missingField, .typeChanged, .spellingChanged, .constraintFailed, .unreadable: true
        }
    }
}
