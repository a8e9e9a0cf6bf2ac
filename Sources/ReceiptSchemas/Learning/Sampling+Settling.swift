import ReceiptWire

/// What only shows once all the samples are in.
extension Sampling {
    /// With fewer keys, an object whose keys are all rare may just have optional fields, or be one of several objects.
    private static let leastKeysOfMap: (ofScalars: Int, ofObjects: Int) = (3, 10)

    /// With each map's members merged, and each XML element in one form.
    func settled(named name: String = "") -> Sampling {
        var sampling = self
        if syntax == .xml, types.isSuperset(of: [.object, .string]) { sampling.treatTextAsElement() }
        if !name.isEmpty, sampling.hasDataAsKeys(named: FieldName(name)) {
            sampling.others = Self.merged(sampling.others + sampling.members.map(\.sampling))
            sampling.members = []
        }
        sampling.members = sampling.members.map { ($0, $1.settled(named: $0)) }
        sampling.items = sampling.items.map { $0.settled(named: name.nonEmpty ?? .mask) }
        sampling.others = sampling.others.map { $0.settled(named: .mask) }
        return sampling
    }

    /// An element is only text where it happens to have no attribute and no child.
    private mutating func treatTextAsElement() {
        types.remove(.string)
        objectCount += scalars.count
        var text = Sampling()
        (text.count, text.types, text.scalars, text.syntax) = (scalars.count, [.string], scalars, syntax)
        // An empty element has no text at all.
        text.presence = scalars.spellings.contains(.empty) ? 0 : scalars.count
        if scalars.hasValue { update(memberNamed: XMLNames.text) { $0.merge(text) } }
        scalars = ScalarSampling()
    }

    private func hasDataAsKeys(named name: FieldName) -> Bool {
        let kinds = Set((members.map(\.sampling) + others).flatMap(\.types).map { $0 == .integer ? .number : $0 })
        guard !members.isEmpty, kinds.subtracting([.null]).count <= 1 else { return false }
        let keys = members.map(\.name.utf8Bytes)
        let areCodes = keys.allSatisfy {
            (2...3).contains($0.count) && $0.allSatisfy(\.isUppercase) && $0 != "ID".utf8Bytes
        }
        let areIDs = keys.allSatisfy { $0.allSatisfy(\.isDigit) || $0.contains(.dot) }
        let areRare = members.allSatisfy { $0.sampling.presence * 2 <= objectCount }
        let leastKeys = kinds.contains(.object) ? Self.leastKeysOfMap.ofObjects : Self.leastKeysOfMap.ofScalars
        // `users` and `by_customer` have a key for each person, and `user` has fields.
        let isOfPeople =
            name.isPersonal && (name.words.last?.hasSuffix("s") == true || name.words.contains("by")) && !name.isContact
        return areCodes || areIDs || (areRare && (members.count >= leastKeys || !others.isEmpty))
            || (isOfPeople && alwaysThere.isEmpty)
    }
}
