import ReceiptWire

/// A string that is none of the known ids, and may be a product that the store lacks.
///
/// Calling it one by mistake is a false alarm, and may show a secret. So it takes two signs out of three: where it
/// stands, what the code calls it, and what it looks like.
struct Candidate {
    enum Verdict {
        case product
        /// It has one sign.
        case doubtful
        case other
    }

    let id: String
    let literal: Literal
    var slot: Neighbours = Neighbours()
    var bracket: Neighbours = Neighbours()
    var row: [RowField] = []
    let resemblance: Resemblance

    /// `isNearMiss` says whether it is all but an id that the code lacks.
    func verdict(isNearMiss: (String) -> Bool) -> Verdict {
        let verdicts = [verdictOfSlot, verdictOfPrefix, verdictOfConstant, verdictOfName]
        let isProduct = verdicts.contains(.product) || (mayBeNearMiss && isNearMiss(id))
        guard isProduct || verdicts.contains(.doubtful), !isSomethingElse else { return .other }
        return isProduct ? .product : .doubtful
    }

    /// A word that the known ids beside it also have, or stand under, is no sign against it.
    var isSomethingElse: Bool {
        guard id.first?.isSeparator == false, id.last?.isSeparator == false, id.utf8.contains(where: \.isLetter),
            !resemblance.isOtherName(id), !literal.isPartialTest, !literal.isMock, !isInRowOfSecretOrTest
        else { return true }
        let ownPart = resemblance.afterSharedPrefix(id) ?? id[...]
        if ownPart.split(separator: ".").contains(where: { String($0).looksLikeToken }) { return true }
        let usual = [slot, bracket].compactMap(\.firstKnown).flatMap(\.scope.nearestNames).flatMap(\.words)
        let words = ownPart.words.replacing(["ad", "free"], with: ["ads"]).replacing(["ads", "free"], with: ["ads"])
        let keywords = ["class", "default"] + (words == ownPart.words ? [] : ["free"])
        let named = Set(literal.scope.nearestNames.flatMap(\.words)).subtracting(usual + keywords)
        let own = words.filter { !resemblance.words.contains($0) }
        return !named.isDisjoint(with: Vocabulary.otherThings) || !named.isDisjoint(with: Vocabulary.placeholders)
            || own.contains(where: Vocabulary.placeholders.contains)
            || (own.last == words.last && own.last.map(Vocabulary.otherEndings.contains) == true)
    }

    /// As in `getenv("DB_PASSWORD", "…")` and `{name: "API_KEY", value: "…"}`, or in a row of the sandbox.
    private var isInRowOfSecretOrTest: Bool {
        row.contains { field in
            guard field.value != id, !resemblance.ids.contains(field.value) else { return false }
            return Vocabulary.testEnvironments.contains(field.value.lowercased())
                || (!literal.isKey && field.value.words.contains(where: Vocabulary.secrets.contains))
        }
    }

    /// A key may be the short name of the id that is its value.
    private var mayBeNearMiss: Bool {
        guard literal.form != .bare, !resemblance.isStartOfID(id) else { return false }
        return resemblance.afterSharedPrefix(id) != nil || (id.hasSeparator && id == id.lowercased())
            || (literal.form != .key && (id.hasSeparator || literal.isNamedProduct)) || standsAmongKnownIDs
    }

    private var standsAmongKnownIDs: Bool {
        let neighbours = literal.form == .constant ? bracket : slot
        return neighbours.knownCount > 1 && neighbours.areMostlyKnown
    }

    private var hasWordsOfProducts: Bool { id.namesGoods || resemblance.sharesFirstWord(with: id) }

    /// It is in the same list, or the like, as known ids.
    private var verdictOfSlot: Verdict {
        guard slot.knownCount > 0, id != id.uppercased() || resemblance.hasUppercaseIDs else { return .other }
        if slot.styles.allSatisfy(\.isReverseDomain) {
            if resemblance.afterSharedPrefix(id) != nil || (id.isReverseDomain && id.namesGoods) { return .product }
            return id.namesGoods || (id.hasSeparator && slot.areMostlyKnown) ? .doubtful : .other
        }
        // `weekly` beside `monthly` may as well be how often a reminder comes.
        if slot.styles == [.oneWord] { return literal.isNamedProduct ? .product : .other }
        guard id.hasSeveralWords || id.namesGoods else { return .other }
        guard id.isReverseDomain == slot.styles.contains(where: \.isReverseDomain) else { return .doubtful }
        if literal.isNamedProduct || resemblance.hasKnownForm(id) { return .product }
        if id.hasSeveralWords, hasWordsOfProducts, slot.areOftenKnown { return .product }
        return slot.areMostlyKnown ? .doubtful : .other
    }

    /// It starts as known ids do. So do an app's extensions, tasks and settings.
    private var verdictOfPrefix: Verdict {
        guard literal.form != .bare, let rest = resemblance.afterSharedPrefix(id), !resemblance.isStartOfID(id) else {
            return .other
        }
        if resemblance.hasKnownForm(id) || (literal.isNamedProduct && literal.form != .key) { return .product }
        guard !resemblance.continuesID(id) else { return .other }
        if resemblance.hasOnlyWordsOfProducts(rest) { return .product }
        guard (literal.line - 2...literal.line + 2).contains(where: bracket.linesOfKnown.contains) else {
            return .other
        }
        guard bracket.styles.contains(IDStyle(id)) else { return .doubtful }
        return String(rest).namesGoods || (bracket.knownCount > 1 && bracket.areMostlyKnown) ? .product : .doubtful
    }

    /// It is a short constant beside constants that are known ids, and is written as they are.
    private var verdictOfConstant: Verdict {
        guard literal.form == .constant, bracket.hasKnownConstant, case .short = IDStyle(id),
            bracket.styles.contains(IDStyle(id)), !resemblance.isStartOfID(id)
        else { return .other }
        if resemblance.hasKnownForm(id) || resemblance.hasOnlyWordsOfProducts(id) { return .product }
        guard literal.isNamedProduct, bracket.knownCount > 1 || id.namesGoods else { return .other }
        let isNamedAfterIt = literal.scope.names.contains { $0.folded == id.folded }
        return bracket.areMostlyKnown && (isNamedAfterIt || hasWordsOfProducts) ? .product : .doubtful
    }

    /// The code calls it a product id. If it is unlike the store's, it may be that of another store.
    private var verdictOfName: Verdict {
        guard !literal.isKey, id.hasSeparator, literal.isNamedProduct, resemblance.hasKnownForm(id) || id.namesGoods,
            !resemblance.isStartOfID(id)
        else { return .other }
        let isAlike = resemblance.ids.contains { $0.isReverseDomain == id.isReverseDomain }
        return isAlike && (id.isReverseDomain || resemblance.hasOnlyWordsOfProducts(id)) ? .product : .doubtful
    }
}
