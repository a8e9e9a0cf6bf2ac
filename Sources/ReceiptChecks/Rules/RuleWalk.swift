import ReceiptFormats
import ReceiptSchemas

/// One pass over a record, which puts each of its parts before the rules for such a part.
struct RuleWalk {
    private static let twinsRules: [(RuleSet, any TwinsRule.Type)] = Rules.picked { $0.asTwinsRule }
    private static let purchaseRules: [(RuleSet, any PurchaseRule.Type)] = Rules.picked { $0.asPurchaseRule }
    private static let renewalRules: [(RuleSet, any RenewalRule.Type)] = Rules.picked { $0.asRenewalRule }
    private static let listRules: [(RuleSet, any ListRule.Type)] = Rules.picked { $0.asListRule }
    private static let documentRules: [(RuleSet, any DocumentRule.Type)] = Rules.picked { $0.asDocumentRule }
    private static let envelopeRules: [(RuleSet, any EnvelopeRule.Type)] = Rules.picked { $0.asEnvelopeRule }
    private static let statusRules: [(RuleSet, any StatusRule.Type)] = Rules.picked { $0.asStatusRule }

    /// The document whose parts are being checked.
    private struct Place {
        let document: Receipt
        let rules: RuleSet
        let isBelievable: Bool
    }

    private let book: RuleBook
    private(set) var results: RuleResults

    init(book: RuleBook) {
        self.book = book
        results = RuleResults(schemas: book.schemas)
    }

    /// - Parameters:
    ///   - document: The record, or a document inside it.
    ///   - outerEnvironment: Counts if the document names none.
    ///   - isOuterBelievable: False inside a forgery.
    /// - Returns: What the rules of the document around it need.

    mutating func check(
        _ document: Receipt, environment outerEnvironment: StoreEnvironment, isOuterBelievable: Bool = true
    ) -> Contents {
        let environment = document.environment ?? outerEnvironment
        let place = Place(
            document: document, rules: book.rules(for: document, in: environment),
            isBelievable: isOuterBelievable && document.signature.state.isBelievable)
        let contents = Contents(of: document)
        checkDates(at: place)
        checkPurchases(of: contents, at: place)
        for (_, entities) in document.classification.purchaseLists where entities.count > 1 {
            let list = contents.purchases(among: entities)
            if list.count > 1 { apply(Self.listRules, at: place) { $0.check(list: list) } }
        }
        apply(Self.documentRules, at: place) { $0.check(contents) }

        let inner = document.nested.map {
            check($0.receipt, environment: environment, isOuterBelievable: place.isBelievable)
        }
        if !inner.isEmpty { checkEnvelope(around: inner, at: place) }
        if document.classification.entityCount > contents.purchases.count {
            checkSubscriptions(holding: inner, at: place)
        }
        return contents
    }

    private mutating func checkDates(at place: Place) {
        place.document.classification.withTwins { dates in
            guard dates.count > 0 else { return }
            for (member, rule) in Self.twinsRules where !place.rules.isDisjoint(with: member) {
                note(rule.check(each: dates, in: place.document), of: member, at: place)
            }
        }
    }

    private mutating func checkPurchases(of contents: Contents, at place: Place) {
        guard !contents.purchases.isEmpty else { return }
        let firm = RuleSet.firm
        contents.purchases.withView { purchases in
            for (member, rule) in Self.purchaseRules where !place.rules.isDisjoint(with: member) {
                // A loose rule is broken often, and all that counts is whether a document breaks it.
                note(rule.check(each: purchases, upToFirstBreach: firm.isDisjoint(with: member)), of: member, at: place)
            }
        }
    }

    private mutating func checkEnvelope(around inner: [Contents], at place: Place) {
        let envelope = Entity(document: place.document)
        var lists: [Int: [Purchase]] = [:]
        for (nested, contents) in zip(place.document.nested, inner) {
            apply(Self.envelopeRules, at: place) { $0.check(Entity(document: contents.document), inside: envelope) }
            if place.document.family.isListItem(nested.field) { lists[nested.field, default: []] += contents.purchases }
        }
        for (_, list) in lists.sorted(by: { $0.key < $1.key }) where list.count > 1 {
            apply(Self.listRules, at: place) { $0.check(list: list[...]) }
        }
    }

    private mutating func checkSubscriptions(holding inner: [Contents], at place: Place) {
        let document = place.document
        var innerByEntity: [Int: [Contents]] = [:]
        for index in inner.indices { innerByEntity[document.nested[index].entity, default: []].append(inner[index]) }
        for entity in 1...document.classification.entityCount {
            switch document.classification[entity: entity].kind {
            case .renewal:
                apply(Self.renewalRules, at: place) { $0.check(renewal: Entity(document: document, entity: entity)) }
            case .status:
                let status = Status(entity, in: document, holding: innerByEntity[entity] ?? [])
                apply(Self.statusRules, at: place) { $0.check(status) }
            case .purchase, .group, nil:
                break
            }
        }
    }

    @inline(__always)
    private mutating func apply<Checked>(_ rules: [(RuleSet, Checked)], at place: Place, _ check: (Checked) -> Outcome)
    {
        for (member, rule) in rules where !place.rules.isDisjoint(with: member) {
            switch check(rule) {
            case .notApplicable:
                break
            case .kept:
                if place.isBelievable { results.applied.formUnion(member) }
            case .broken(let fields):
                addBreach(of: member, in: fields, at: place)
            }
        }
    }

    @inline(__always)
    private mutating func note(_ outcomes: Outcomes, of rule: RuleSet, at place: Place) {
        if outcomes.isKeptByAny, place.isBelievable { results.applied.formUnion(rule) }
        guard let breaches = outcomes.breaches else { return }
        for fields in breaches { addBreach(of: rule, in: fields, at: place) }
    }

    @inline(never)
    private mutating func addBreach(of rule: RuleSet, in fields: [FieldReference], at place: Place) {
        results.add(
            RuleBreach(
                number: rule.rawValue.trailingZeroBitCount, document: place.document, references: fields,
                isPlaceBelievable: place.isBelievable))
    }
}

extension Family {
    fileprivate func isListItem(_ id: Int) -> Bool { fields[id].parent.map { fields[$0].items == id } == true }
}
