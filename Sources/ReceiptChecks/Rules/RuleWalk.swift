import ReceiptFormats
import ReceiptSchemas

/// One pass over a record, which puts each of its parts before the rules for such a part.
struct RuleWalk {
    private static let twinsRules: [(Int, any TwinsRule.Type)] = Rules.numbered { $0 as? any TwinsRule.Type }
    private static let purchaseRules: [(Int, any PurchaseRule.Type)] = Rules.numbered { $0 as? any PurchaseRule.Type }
    private static let renewalRules: [(Int, any RenewalRule.Type)] = Rules.numbered { $0 as? any RenewalRule.Type }
    private static let listRules: [(Int, any ListRule.Type)] = Rules.numbered { $0 as? any ListRule.Type }
    private static let documentRules: [(Int, any DocumentRule.Type)] = Rules.numbered { $0 as? any DocumentRule.Type }
    private static let envelopeRules: [(Int, any EnvelopeRule.Type)] = Rules.numbered { $0 as? any EnvelopeRule.Type }
    private static let statusRules: [(Int, any StatusRule.Type)] = Rules.numbered { $0 as? any StatusRule.Type }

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
    @discardableResult
    mutating func check(
        _ document: Receipt, environment outerEnvironment: StoreEnvironment, isOuterBelievable: Bool = true
    ) -> Contents {
        let environment = document.environment ?? outerEnvironment
        let place = Place(
            document: document, rules: book.rules(for: document, in: environment),
            isBelievable: isOuterBelievable && document.signature.state.isBelievable)
        let contents = Contents(of: document)
        checkDates(at: place)
        for purchase in contents.purchases { apply(Self.purchaseRules, at: place) { $0.check(purchase) } }
        for (_, list) in contents.lists where list.count > 1 {
            apply(Self.listRules, at: place) { $0.check(list: list) }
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
        let classification = place.document.classification
        classification.root.document.withTape { tape in
            for twins in classification.twins where !twins.values.isEmpty {
                let date = SpelledDate(twins, in: place.document, tape: tape)
                apply(Self.twinsRules, at: place) { $0.check(date) }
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
        for (nested, contents) in zip(document.nested, inner) {
            innerByEntity[nested.entity, default: []].append(contents)
        }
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
    private mutating func apply<Checked>(_ rules: [(Int, Checked)], at place: Place, _ check: (Checked) -> Outcome) {
        for (number, rule) in rules where place.rules.contains(RuleSet(number: number)) {
            switch check(rule) {
            case .notApplicable:
                break
            case .kept:
                if place.isBelievable { results.applied.insert(RuleSet(number: number)) }
            case .broken(let fields):
                results.add(
                    RuleBreach(
                        number: number, document: place.document, references: fields,
                        isPlaceBelievable: place.isBelievable))
            }
        }
    }
}

extension Family {
    fileprivate func isListItem(_ id: Int) -> Bool { fields[id].parent.map { fields[$0].items == id } == true }
}
