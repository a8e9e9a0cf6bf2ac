import ReceiptWire

/// A document that a library or a database had rewritten, as the store probably sent it.
package struct RestoredCopy {
    package let classification: Classification
    /// Empty if only a database's type tags came off, which loses nothing.
    package let undone: Set<Rewrite>
}

extension SchemaSet {
    /// Nil unless the whole document has the pattern of a copy.
    ///
    /// - Parameters:
    ///   - document: JSON that no signature covers.
    ///   - asItStands: Its classification, if it is of a known family as it stands.
    package func restore(copy document: Value, asItStands: Classification?) -> RestoredCopy? {
        guard document.kind == .object, asItStands?.mayBeCopy ?? true else { return nil }
        if let plain = TypedValues.removed(from: document) {
            let classification = recognize(plain)?.family.classify(plain, isDecoded: true)
            return restore(plain, asItStands: classification)
                ?? classification.map { RestoredCopy(classification: $0, undone: []) }
        }
        return restore(document, asItStands: asItStands)
    }

    private func restore(_ document: Value, asItStands: Classification?) -> RestoredCopy? {
        let own = asItStands.flatMap { restore(document, as: $0.family) }
        // In another letter case, a document bears no family's marks, or by chance those of another.
        let best = own?.classification ?? asItStands
        guard best.map({ $0.count(of: .missingField) > 0 }) ?? true,
            let family = recognizeIgnoringKeyCase(document)?.family, family !== asItStands?.family,
            let respelled = restore(document, as: family), respelled.classification.fitsWell
        else { return own }
        return respelled
    }

    private func restore(_ document: Value, as family: Family) -> RestoredCopy? {
        var restorer = CopyRestorer(document, as: family, undoing: Set(Rewrite.allCases), schemas: self)
        let shown = restorer.evidence.rewrites(inDocumentOf: family)
        guard !restorer.undone.isDisjoint(with: shown) else { return nil }
        if !restorer.undone.isSubset(of: shown) {
            restorer = CopyRestorer(document, as: family, undoing: shown, schemas: self)
        }
        let undone = restorer.undone
        guard !undone.isEmpty else { return nil }
        return RestoredCopy(classification: family.classify(restorer.finish(), isDecoded: true), undone: undone)
    }
}

extension Classification {
    /// A model's zero values may all be legal ones.
    fileprivate var mayBeCopy: Bool { !deviations.isEmpty || notes.emptyStrings > 1 }

    fileprivate func count(of kind: Deviation.Kind) -> Int { deviations.listed.count { $0.kind == kind } }

    /// Whether it is more than a row whose columns are named after some of a family's fields.
    fileprivate var fitsWell: Bool {
        let (known, foreign, _) = family.fit(ofMembersOf: root)
        return count(of: .missingField) <= 1 && foreign * 2 <= known
    }
}
