import ReceiptFormats
import ReceiptSchemas

/// What the rules say of one record.
package struct RuleResults: Sendable {

    /// Past so many, only the first breach of each further rule is kept.
    private static let mostBreaches: Int = 1000

    private let schemas: SchemaSet
    private var found: [RuleBreach] = []
    private var broken: RuleSet = []
    /// The rules for which a believable document had the fields.
    var applied: RuleSet = []

    init(schemas: SchemaSet) { self.schemas = schemas }

    mutating func add(_ breach: RuleBreach) {
        guard found.count < Self.mostBreaches || !broken.contains(breach.rule),
            !breach.references.contains(where: \.mayBeDroppedByModel)
        else { return }
        found.append(breach)
        broken.insert(breach.rule)
    }

    /// One fault breaks several rules, so of those that point to the same field only the first is kept.
    ///
    /// A field that deviates from its schema is a finding already, and breaks none.
    package var breaches: [RuleBreach] {
        var causes: [FieldReference.Identity: Int] = [:]
        // What is wrong in a forgery must not hide what is wrong around it.
        let ordered = found.sorted { ($0.isBelievable ? 0 : 1, $0.number) < ($1.isBelievable ? 0 : 1, $1.number) }
        return ordered.filter { breach in
            let identities = breach.references.map(\.identity)
            guard identities.allSatisfy({ causes[$0, default: breach.number] == breach.number }),
                !breach.references.contains(where: { $0.deviates(schemas: schemas) })
            else { return false }
            if RuleSet.firm.contains(breach.rule) {
                for identity in identities { causes[identity] = breach.number }
            }
            return true
        }
    }

    /// The first breach of each firm rule.
    package var firmBreaches: [RuleBreach] {
        guard !broken.isDisjoint(with: RuleSet.firm) else { return [] }
        var seen: RuleSet = []
        return breaches.filter { RuleSet.firm.contains($0.rule) && seen.insert($0.rule).inserted }
    }

    /// The loose rules that the record could have broken, and those that it did.
    package var loose: (checked: RuleSet, broken: RuleSet) {
        let candidates = broken.isDisjoint(with: RuleSet.firm) ? found : breaches
        let looseBroken = candidates.reduce(into: RuleSet()) { if $1.isBelievable { $0.insert($1.rule) } }.subtracting(
            RuleSet.firm)
        return (applied.subtracting(RuleSet.firm).union(looseBroken), looseBroken)
    }

    /// The paths of a breach's fields, from the document that breaks the rule.
    package func paths(of breach: RuleBreach) -> [String] {
        let paths = places(of: breach).map { place in
            let holder = breach.document.nested.first { $0.receipt === place.document }
            return holder.map { breach.document.family.fields[$0.field].path.member(place.field.path) }
                ?? place.field.path
        }
        return paths.distinct
    }

    package func places(of breach: RuleBreach) -> [(document: Receipt, entity: Int, field: Field)] {
        breach.references.flatMap { reference in
            reference.fields(schemas: schemas).map { (reference.document, reference.entity, $0) }
        }
    }
}

/// One place at which a record breaks a rule.
package struct RuleBreach: Sendable {
    let number: Int
    /// The outermost of the documents that its fields are in.
    package let document: Receipt
    let references: [FieldReference]
    /// Whether none of its fields is in a forgery.
    package let isBelievable: Bool

    init(number: Int, document: Receipt, references: [FieldReference], isPlaceBelievable: Bool) {
        self.number = number
        self.document = document
        self.references = references
        isBelievable = isPlaceBelievable && references.allSatisfy(\.document.signature.state.isBelievable)
    }

    var rule: RuleSet { RuleSet(number: number) }
    package var info: RuleInfo { Rules.infos[number] }
}
