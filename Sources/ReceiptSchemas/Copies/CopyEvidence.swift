/// The signs that a document is a copy, gathered over all of it.
///
/// A model treats every field alike, and a store changes one thing at a time. So no single oddity makes a copy.
struct CopyEvidence {
    /// A change of type that a model makes to every field of one sort.
    enum Conversion: CaseIterable {
        case digitsToNumber, numberToText, wholeToDecimal
    }

    /// So many signs show a model.
    private static let enoughSigns: Int = 2
    /// So many do if some of them are weak.
    private static let enoughWeakSigns: Int = 3

    /// The fields that show each rewrite, by name.
    private var signs: [Rewrite: Set<Substring>] = [:]
    private var weakSigns: [Rewrite: Set<Substring>] = [:]
    private var respelledKeys: Int = 0
    /// Keys that another letter case would have changed.
    private var keysAsSent: Int = 0
    private var converted: [Conversion: Int] = [:]
    private var unconverted: [Conversion: Int] = [:]
    private var hasTimeInMilliseconds: Bool = false
    private var certain: Set<Rewrite> = []

    mutating func addSign(of rewrite: Rewrite, in name: Substring) { signs[rewrite, default: []].insert(name) }

    /// For what no store would do, even once.
    mutating func addProof(of rewrite: Rewrite) { certain.insert(rewrite) }

    /// A null or a zero value. A date's twins count as one.
    mutating func addFiller(of rewrite: Rewrite, in field: Field) {
        if field.isUsuallyAbsent {
            addSign(of: rewrite, in: field.nameOfDate)
        } else {
            addWeakSign(of: rewrite, in: field)
        }
    }

    /// For what the store or the app may have done as well.
    mutating func addWeakSign(of rewrite: Rewrite, in field: Field) {
        weakSigns[rewrite, default: []].insert(field.nameOfDate)
    }

    /// A model that turns times into dates leaves none as it was.
    mutating func addTimeInMilliseconds() { hasTimeInMilliseconds = true }

    mutating func addKey(isRespelled: Bool) {
        if isRespelled { respelledKeys += 1 } else { keysAsSent += 1 }
    }

    mutating func add(_ conversion: Conversion, isMade: Bool) {
        if isMade { converted[conversion, default: 0] += 1 } else { unconverted[conversion, default: 0] += 1 }
    }

    /// The rewrites that may be undone.
    func rewrites(inDocumentOf family: Family) -> Set<Rewrite> {
        var found = certain
        if count(.databaseKeys) >= Self.enoughSigns { found.insert(.databaseKeys) }
        let isRespelled = respelledKeys >= Self.enoughSigns && respelledKeys > keysAsSent
        let hasZeroValues = certain.contains(.zeroValues) || count(.zeroValues) >= Self.enoughSigns
        let signsOfModel = Rewrite.allCases.filter(\.isOfModel).reduce(0) { $0 + count($1) }
        guard isRespelled || hasZeroValues || signsOfModel >= Self.enoughSigns || isConverted(inDocumentOf: family)
        else { return found }
        found.formUnion([.nulls, .types, .rawTwins, .enumNames, .modelKeys, .databaseKeys])
        if !hasTimeInMilliseconds { found.insert(.dates) }
        if isRespelled { found.insert(.keyCase) }
        if hasZeroValues { found.insert(.zeroValues) }
        return found
    }

    private func count(_ rewrite: Rewrite) -> Int {
        let own = signs[rewrite]?.count ?? 0
        let all = own + (weakSigns[rewrite]?.count ?? 0)
        return all >= Self.enoughWeakSigns ? all : own
    }

    /// Whether every field of one sort has changed its type.
    private func isConverted(inDocumentOf family: Family) -> Bool {
        Conversion.allCases.contains { conversion in
            // Several of Google's answers have only one int64, and every one of its clients parses it.
            let least = conversion == .digitsToNumber && family.store == "google" ? 1 : Self.enoughSigns
            return converted[conversion, default: 0] >= least && unconverted[conversion] == nil
        }
    }
}

extension Field {
    /// Whether most documents lack it, so that a model has to fill it in.
    var isUsuallyAbsent: Bool { follows != nil || isSeasonal || isFromApp || (tellsEnvironment && role == nil) }
}
