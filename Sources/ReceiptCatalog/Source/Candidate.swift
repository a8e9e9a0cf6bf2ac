import ReceiptWire

/// A string that is none of the known ids, and may be a product that the store lacks.
///
/// Calling it one by mistake is a false alarm, so it takes two signs: where it stands, and what it looks like.
struct Candidate {
    enum Verdict {
        case product
        /// It stands among products, and is unlike them.
        case doubtful
        case other
    }

    /// The strings that share a slot or a bracket with it.
    struct Company {
        var known: [Literal] = []
        var count: Int = 0

        var knownIDs: some Collection<String> { known.lazy.compactMap(\.id) }
        func hasKnown(oneIn share: Int) -> Bool { known.count * share >= count }
    }

    let id: String
    let literal: Literal
    let slot: Company
    let bracket: Company
    let resemblance: Resemblance

    /// Whether the code itself calls it a product id.
    private var isNamedProduct: Bool { literal.scope.nearestNames.contains(where: Vocabulary.namesProducts) }

    /// `isNearMiss` says whether it is all but an id that the code lacks.
    func verdict(isNearMiss: (String) -> Bool) -> Verdict {
        let verdicts = [verdictOfSlot, verdictOfPrefix, verdictOfBracket, verdictOfName]
        let isProduct = verdicts.contains(.product) || (mayBeSlip && isNearMiss(id))
        guard isProduct || verdicts.contains(.doubtful), !isSomethingElse else { return .other }
        return isProduct ? .product : .doubtful
    }

    /// A word that the known ids beside it also have, or stand under, is no sign against it.
    var isSomethingElse: Bool {
        guard id.first?.isSeparator == false, id.last?.isSeparator == false, id.utf8.contains(where: \.isLetter),
            !resemblance.isOtherName(id), !literal.isPartialTest
        else { return true }
        let ownPart = resemblance.afterSharedPrefix(id) ?? id[...]
        if ownPart.split(separator: ".").contains(where: { String($0).looksLikeToken }) { return true }
        let neighbours = slot.known.prefix(1) + bracket.known.prefix(1)
        let usual = Set(neighbours.flatMap(\.scope.nearestNames).flatMap(\.words))
        let named = Set(literal.scope.nearestNames.flatMap(\.words)).subtracting(usual).subtracting([
            "class", "default",
        ])
        let own = ownPart.words.filter { !resemblance.words.contains($0) }
        return !named.isDisjoint(with: Vocabulary.otherThings) || !named.isDisjoint(with: Vocabulary.placeholders)
            || own.contains(where: Vocabulary.placeholders.contains)
            || (own.last == ownPart.words.last && own.last.map(Vocabulary.otherEndings.contains) == true)
    }

    /// A key may be the short name of the id that is its value.
    private var mayBeSlip: Bool {
        guard literal.form != .bare, !resemblance.isStartOfID(id) else { return false }
        return resemblance.afterSharedPrefix(id) != nil || (literal.form != .key && (id.hasSeparator || isNamedProduct))
            || (id.hasSeparator && id == id.lowercased())
    }

    /// It is in the same list, or the like, as known ids.
    private var verdictOfSlot: Verdict {
        guard !slot.known.isEmpty else { return .other }
        if slot.knownIDs.allSatisfy(\.isReverseDomain) {
            if resemblance.afterSharedPrefix(id) != nil || (id.isReverseDomain && id.namesGoods) { return .product }
            return id.namesGoods || (id.hasSeparator && slot.hasKnown(oneIn: 2)) ? .doubtful : .other
        }
        // `weekly` beside `monthly` may as well be how often a reminder comes.
        guard slot.knownIDs.contains(where: \.isDistinctive) || isNamedProduct else { return .other }
        guard id.isDistinctive || id.namesGoods || !slot.knownIDs.contains(where: \.isDistinctive) else {
            return .other
        }
        guard id.isReverseDomain == slot.knownIDs.contains(where: \.isReverseDomain) || resemblance.hasKnownForm(id)
        else { return .doubtful }
        if isNamedProduct || resemblance.hasKnownForm(id) { return .product }
        guard id.isDistinctive else { return .doubtful }
        return slot.hasKnown(oneIn: id.namesGoods ? 4 : 2) ? .product : .other
    }

    /// It starts as known ids do. So do an app's extensions, tasks and settings.
    private var verdictOfPrefix: Verdict {
        guard literal.form != .bare, let rest = resemblance.afterSharedPrefix(id), !resemblance.isStartOfID(id) else {
            return .other
        }
        if resemblance.hasKnownForm(id) || (isNamedProduct && literal.form != .key) { return .product }
        guard !resemblance.continuesID(id) else { return .other }
        if resemblance.speaksOnlyOfGoods(rest) { return .product }
        guard bracket.known.contains(where: { abs($0.line - literal.line) <= 2 }) else { return .other }
        guard bracket.knownIDs.contains(where: { $0.partCount == id.partCount }) else { return .doubtful }
        return String(rest).namesGoods || (bracket.known.count > 1 && bracket.hasKnown(oneIn: 2)) ? .product : .doubtful
    }

    /// It is a constant beside constants that are known ids.
    private var verdictOfBracket: Verdict {
        guard literal.form == .constant, bracket.known.contains(where: { $0.form == .constant }),
            bracket.knownIDs.contains(where: { !$0.isReverseDomain && $0.isDistinctive }), id.isDistinctive,
            !id.isReverseDomain, !resemblance.isStartOfID(id)
        else { return .other }
        guard bracket.knownIDs.contains(where: { $0.separators == id.separators }) else { return .other }
        if resemblance.hasKnownForm(id) || resemblance.speaksOnlyOfGoods(id) { return .product }
        guard isNamedProduct, bracket.known.count > 1 || id.namesGoods else { return .other }
        return bracket.hasKnown(oneIn: 2) ? .product : .doubtful
    }

    /// The code calls it a product id. If it is unlike the store's, it may be that of another store.
    private var verdictOfName: Verdict {
        guard literal.form != .bare, literal.form != .key, id.hasSeparator, isNamedProduct,
            resemblance.hasKnownForm(id) || id.namesGoods, !resemblance.isStartOfID(id)
        else { return .other }
        let isAlike = resemblance.ids.contains { $0.isReverseDomain == id.isReverseDomain }
        return isAlike && (id.isReverseDomain || resemblance.speaksOnlyOfGoods(id)) ? .product : .doubtful
    }
}

extension Literal {
    /// Its text, less the base plan of Play's `id:base-plan`.
    var id: String? { template.text.map { String($0.prefix { $0 != ":" }) } }
}

extension String {
    /// Whether it is more than one plain word.
    fileprivate var isDistinctive: Bool { words.count > 1 }
    fileprivate var partCount: Int { split(separator: ".").count }
    fileprivate var separators: Set<Character> { Set(filter(\.isSeparator)) }
}
