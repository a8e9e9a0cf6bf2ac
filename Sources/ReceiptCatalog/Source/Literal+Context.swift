/// What the names around a string say of the product that it is the id of.
extension Literal {
    /// Whether it is made up for a test or a preview.
    var isMock: Bool {
        scope.chain.contains { $0.outer != nil && $0.names.flatMap(\.words).contains(where: Vocabulary.mocks.contains) }
    }

    /// Whether it spells an id of the store, and may mean something else, as in `analytics.track("remove_ads")`.
    var mayMeanSomethingElse: Bool {
        guard let id, !isMock else { return true }
        guard !id.isReverseDomain, !isNamedProduct, !isKey else { return false }
        return scope.nearestNames.flatMap(\.words).contains(where: Vocabulary.otherUses.contains)
    }

    /// A migration that picks a product's row by its id removes, renames or retires it, as a rule.
    func isRetired(in row: [RowField]) -> Bool {
        let names = scope.chain.prefix(3).flatMap(\.names)
        let isSwitchedOff = row.contains { field in
            guard let name = field.name?.folded, let isOn = Bool(spelled: field.value) else { return false }
            return isOn ? Vocabulary.retirement.contains(name) : ServerField.active.names.contains(name)
        }
        return isSwitchedOff || names.contains("WHERE") || names.first == "where"
            || (names + [id ?? ""]).flatMap(\.words).contains(where: Vocabulary.retirement.contains)
    }

    /// By the nearest that names one: its text, its statement, the other values of its row, or what is around that.
    func seller(in row: [RowField], usualWords: Set<String>) -> Seller? {
        let values = row.map(\.value).filter { $0 != id && !$0.isReverseDomain && !$0.contains("_") }
        return Seller(namedIn: id?.words.filter { !usualWords.contains($0) } ?? []) ?? scope.seller
            ?? Seller(namedIn: values.flatMap(\.words)) ?? scope.chain.lazy.compactMap(\.seller).first
    }
}

extension Scope {
    fileprivate var seller: Seller? {
        let seller = Seller(namedIn: (names + condition).flatMap(\.words))
        return isElse ? seller?.alternative : seller
    }
}
