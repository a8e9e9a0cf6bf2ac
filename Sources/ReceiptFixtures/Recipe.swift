import ReceiptChecks
import ReceiptFindings
import ReceiptFormats
import ReceiptMint
import ReceiptProfile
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
    ///
    /// `changes` says what the records of drift's findings show.
    package init(for finding: Finding, in profile: Profile, changes: [Finding.Subject: Feature], schemas: SchemaSet)
        throws(MintError)
    {
        guard finding.subject.kind != .ruleBroken else {
            throw MintError(
                "\(finding.id) is a broken rule; receiptwatch rules show \(finding.subject.value ?? "") says how to mint a breach"
            )
        }
        let details = profile.commonestDetails
        var shown = changes
        for (issue, detail) in details {
            if let feature = Feature(shownBy: issue, detail: detail) { shown[Finding.Subject(issue)] = feature }
        }
        let features = ([finding.subject] + finding.related.filter { $0.family == finding.subject.family }).map {
            shown[$0]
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
        // A shape that was first seen with the finding is preferred, since an older one may differ for other reasons.
        let candidate = candidates.first { candidate in
            guard let began = finding.firstSeen, let firstDay = candidate.days?.lowerBound else { return true }
            return firstDay >= began
        }
        follow(
            (candidate ?? candidates.first)?.shape, in: inventory, adding: features.compactMap(\.self), details: details
        )
    }

    /// For a finding of `fixtures`. Nil if production has nothing by that id.
    package init?(forGap id: String, in profile: Profile, schemas: SchemaSet) {
        let inventory = Inventory(profile.production.cells, schemas: schemas)
        let newest = inventory.variants.compactMap(\.days?.upperBound).max()
        let lately = inventory.variants.filter { $0.days?.upperBound == newest }
        for variant in lately + inventory.variants {
            for feature in variant.features {
                let names =
                    [feature.untested, feature.inStratum(variant.stratum).untested]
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
    package var isCheckable: Bool { subject.kind != .signerChanged && subject.kind != .contractBroken }

    /// Whether the profile of a fixture has what the finding is about.
    package func isShown(in fixture: Profile) -> Bool {
        let issues = fixture.cells.values.flatMap(\.issues.keys)
        return Inventory(fixture.cells, schemas: schemas).has(feature)
            || issues.contains { Finding.Subject($0.issue) == subject }
    }

    /// The objects that show a feature or, where no shape can, those that it may be in.
    private static func objects(showing feature: Feature, in inventory: Inventory) -> [Variant] {
        let objects = inventory.objects(of: feature.family, at: feature.objectPath)
        return objects.filter { $0.features.contains(feature) }.nonEmpty
            ?? objects.filter { $0.features.contains(feature.with(.presence)) }.nonEmpty ?? objects
    }

    private mutating func follow(
        _ shape: Shape?, in inventory: Inventory, adding features: [Feature], details: [Issue: Issue.Detail?]
    ) {
        if let shape, let object = family.field(at: shape.path) {
            edits = object.members.map { family.fields[$0] }.filter { !$0.tellsEnvironment }.map { field in
                guard let member = shape[field.name] else { return Edit(.remove, at: field.path) }
                let value = member.value ?? (member.hasValue ? inventory.unknownValue(of: field, in: family) : nil)
                return Edit(value.map(Self.change(toValue:)) ?? .spelling(member.spelling), at: field.path)
            }
            // Removals go last, because adding a date also adds its other spellings.
            edits = edits.filter { $0.change != .remove } + edits.filter { $0.change == .remove }
        }
        for feature in features {
            if case .encoding(let encoding) = feature.aspect { style = TestCertificate.PKCS7Style(showing: encoding) }
            if case .digest(let digest) = feature.aspect { style = TestCertificate.PKCS7Style(digest: digest) }
            let path = feature.path.split(separator: ".").map { $0 == "*" ? Self.masked : String($0) }.joined(
                separator: ".")
            let detail = details[.deviation(.unknownField, family: feature.family, path: feature.path)] ?? nil
            let content: FieldContent? = if case .content(let content) = detail { content } else { nil }
            if let change = Self.change(for: feature.aspect, content: content) { edits.append(Edit(change, at: path)) }
        }
    }

    private static func change(toValue value: String) -> Edit.Change { .text(value == "*" ? masked : value) }

    /// `content` is what a profile says of a field that no schema knows.
    private static func change(for aspect: Feature.Aspect, content: FieldContent?) -> Edit.Change? {
        switch aspect {
        case .document, .encoding, .digest: return nil
        case .absence: return .remove
        case .repetition: return .duplicate
        case .spelling(let spelling): return .spelling(spelling)
        case .width(let digits): return .width(digits)
        case .type(let type): return .type(type, nil)
        case .value(let value): return change(toValue: value)
        case .order(let order): return .order(order)
        case .presence: return content.map { .type($0.type, $0.spelling) } ?? .add
        }
    }
}

extension Profile {
    /// Every issue, with its commonest detail if it has any.
    fileprivate var commonestDetails: [Issue: Issue.Detail?] {
        var counts: [Issue: [Issue.Detail: Int]] = [:]
        for (found, tally) in cells.values.lazy.flatMap(\.issues) {
            counts[found.issue, default: [:]].merge(tally.details, uniquingKeysWith: +)
        }
        return counts.mapValues { $0.ranked.first?.key }
    }
}

extension TestCertificate.PKCS7Style {
    fileprivate init(showing encoding: Receipt.Encoding) {
        switch encoding {
        case .indefiniteLength, .chunkedPayload: self.init(usesBER: true)
        case .signedAttributes: self.init(signsAttributes: true)
        }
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
