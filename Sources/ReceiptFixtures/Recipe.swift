import ReceiptDumps
import ReceiptFindings
import ReceiptFormats
import ReceiptMint
import ReceiptScan
import ReceiptSchemas
import ReceiptWire

/// How to mint a fixture that shows a finding. It is made from a profile alone, which holds no customer data.
package struct Recipe {
    package let family: Family
    package let subject: Finding.Subject
    private let feature: Feature
    private let schemas: SchemaSet
    /// Those that give the object around the finding the shape that it has in production, and then the finding's own.
    package private(set) var edits: [Edit] = []
    package private(set) var style: TestCertificate.PKCS7Style = .init()

    /// Stands in for a key or value that was masked because it looked like somebody's data.
    private static let masked: String = "1234567890"

    /// For a finding of `scan` or `drift`, with whatever changed with it in the same family.
    package init(for finding: Finding, in profile: Profile, schemas: SchemaSet) throws(MintError) {
        let details = profile.commonestDetails
        let features = ([finding.subject] + finding.related.filter { $0.family == finding.subject.family }).map {
            Feature(shownBy: $0, detail: details[$0], in: schemas)
        }
        guard let feature = features[0], let family = schemas[feature.family] else {
            throw MintError(
                "\(finding.id) (\(finding.subject.title)) is not about the shape of a record; --set and --unset can make a fixture by hand"
            )
        }
        self.family = family
        subject = finding.subject
        self.feature = feature
        self.schemas = schemas
        let inventory = Inventory(profile.cells.filter(\.key.isBelievable), schemas: schemas)
        let candidates = Self.objects(showing: feature, in: inventory)
        // A shape that came with the change tells of it. An older one may lack the field for reasons of its own.
        let candidate =
            candidates.first { candidate in finding.firstSeen.map { candidate.days?.lowerBound ?? $0 >= $0 } ?? true }
            ?? candidates.first
        follow(candidate?.shape, in: inventory, adding: features.compactMap(\.self), details: details)
    }

    /// For a finding of `fixtures`. Nil if production has nothing by that id.
    package init?(forGap id: String, in profile: Profile, schemas: SchemaSet) {
        let inventory = Inventory(profile.production.cells, schemas: schemas)
        let newest = inventory.variants.compactMap(\.days?.upperBound).max()
        let lately = inventory.variants.filter { $0.days?.upperBound == newest }
        for variant in lately + inventory.variants {
            for feature in variant.features {
                let sorted = Feature(
                    family: feature.family, path: feature.path, aspect: feature.aspect, stratum: variant.stratum)
                let names =
                    [feature.untested, sorted.untested]
                    + (feature.aspect == .absence ? [feature.with(.presence).outdated] : [])
                guard let subject = names.first(where: { $0.id == id }), let family = schemas[feature.family] else {
                    continue
                }
                self.family = family
                self.subject = subject
                self.feature = feature
                self.schemas = schemas
                let shape = variant.shape ?? Self.objects(showing: feature, in: inventory).first?.shape
                follow(shape, in: inventory, adding: [feature], details: profile.commonestDetails)
                return
            }
        }
        return nil
    }

    package var needsSeveralPurchases: Bool { if case .order = feature.aspect { true } else { false } }

    /// A digest is no part of an inventory, and a consumer's contract is not at hand.
    private var isCheckable: Bool { subject.kind != .signerChanged && subject.kind != .contractBroken }

    /// Whether a scan of the draft finds what the finding is about. `mint` may be under any root.
    package func isShown(by draft: Draft, mint: Mint, now: Instant) throws -> Bool {
        guard isCheckable else { return true }
        var reader = ReceiptReader(schemas: schemas, trust: Trust())
        reader.ignoresSignatures = true
        let dump = try DumpReader(bytes: mint.record(draft).utf8Bytes, options: DumpOptions(), probe: reader.probe)
        var builder = ProfileBuilder()
        _ = dump.nextBatch()?.forEachRecord {
            builder.add(Examiner(reader: reader, now: now).examine($0, from: "fixture"))
        }
        let cells = builder.finish().cells
        return Inventory(cells, schemas: schemas).has(feature)
            || cells.values.contains { $0.issues.keys.contains { $0.subject == subject } }
    }

    /// The objects that show a feature or, where no shape can, those that it may be in.
    private static func objects(showing feature: Feature, in inventory: Inventory) -> [Variant] {
        let objects = inventory.objects(of: feature.family, at: feature.objectPath)
        return objects.filter { $0.features.contains(feature) }.nonEmpty
            ?? objects.filter { $0.features.contains(feature.with(.presence)) }.nonEmpty ?? objects
    }

    private mutating func follow(
        _ shape: Shape?, in inventory: Inventory, adding features: [Feature], details: [Finding.Subject: String]
    ) {
        if let shape, let object = family.field(at: shape.path) {
            edits = object.members.map { family.fields[$0] }.filter { !$0.tellsEnvironment }.map { field in
                guard let member = shape[field.name] else { return Edit(.remove, at: field.path) }
                let value = member.value ?? (member.hasValue ? inventory.unknownValue(of: field, in: family) : nil)
                return Edit(value.map(Self.change(toValue:)) ?? .spelling(member.spelling), at: field.path)
            }
            // Adding a date brings its twins along, which production may not.
            edits = edits.filter { $0.change != .remove } + edits.filter { $0.change == .remove }
        }
        for feature in features {
            if case .encoding(let name) = feature.aspect { style = TestCertificate.PKCS7Style(showing: name) ?? style }
            let path = feature.path.split(separator: ".").map { $0 == "*" ? Self.masked : String($0) }.joined(
                separator: ".")
            let type = details[Finding.Subject(.unknownField, family: feature.family, path: feature.path)]
            if let change = Self.change(for: feature.aspect, unknownType: type) { edits.append(Edit(change, at: path)) }
        }
    }

    private static func change(toValue value: String) -> Edit.Change { .text(value == "*" ? masked : value) }

    /// `unknownType` is what a profile says of a field that no schema knows: "integer", or "string, uuid".
    private static func change(for aspect: Feature.Aspect, unknownType: String?) -> Edit.Change? {
        switch aspect {
        case .document, .encoding: return nil
        case .absence: return .remove
        case .repetition: return .duplicate
        case .spelling(let spelling): return .spelling(spelling)
        case .width(let digits): return .width(digits)
        case .type(let name): return .type(name, nil)
        case .value(let value): return change(toValue: value)
        case .order(let order): return .order(order)
        case .presence:
            guard let words = unknownType?.split(separator: ", ").map(String.init), let type = words.first else {
                return .add
            }
            return .type(type, words.dropFirst().first.flatMap(Spelling.init(name:)))
        }
    }
}

extension Profile {
    fileprivate var commonestDetails: [Finding.Subject: String] {
        var counts: [Finding.Subject: [String: Int]] = [:]
        for (issue, tally) in cells.values.lazy.flatMap(\.issues) {
            counts[issue.subject, default: [:]].merge(tally.details, uniquingKeysWith: +)
        }
        return counts.compactMapValues { $0.max { ($0.value, $1.key) < ($1.value, $0.key) }?.key }
    }
}

extension Inventory {
    /// The commonest value of an enum that its schema does not know. A shape does not hold it.
    fileprivate func unknownValue(of field: Field, in family: Family) -> String? {
        for variant in variants where variant.shape == nil && variant.family == family.name {
            if case .value(let value) = variant.features[0].aspect, variant.features[0].path == field.path {
                return value
            }
        }
        return nil
    }
}
