import ReceiptSchemas
import ReceiptWire

/// One definition in place of two, so that each field has one path and an unknown one shows.
extension DefinitionReader {
    /// Two named objects that differ may each lead back to themselves, so merging their members could go on for ever.
    private static let deepestMerge: Int = 5

    /// For `allOf`.
    mutating func both(_ first: Definition, _ second: Definition, depth: Int = 0) throws(ImportError) -> Definition {
        try countStep()
        var (merged, other) = (first, second)
        let addsToReference = { (named: Definition, more: Definition) in
            named.reference != nil && named.reference != more.reference
                && (more.describesMembers || !more.required.isEmpty)
        }
        if addsToReference(first, second) || addsToReference(second, first) {
            guard depth < Self.deepestMerge else { return .openObject }
            (merged, other) = (try expanded(first), try expanded(second))
        }
        merged.types =
            first.types.map { own in second.types.flatMap { own.intersection($0).nonEmpty ?? $0 } ?? own }
            ?? second.types
        merged.isNullable = first.isNullable || second.isNullable
        merged.values = other.values ?? merged.values
        merged.spellings = other.spellings ?? merged.spellings
        merged.isSignedDigits = merged.isSignedDigits || other.isSignedDigits
        merged.reference = merged.reference ?? other.reference
        merged.required += other.required.filter { !merged.required.contains($0) }
        merged.isOpen = merged.isOpen || other.isOpen
        try mergeContents(of: other, into: &merged) { reader, own, more throws(ImportError) in
            try reader.both(own, more, depth: depth + 1)
        }
        return merged
    }

    /// For `anyOf` and `oneOf`.
    mutating func either(_ first: Definition, _ second: Definition, depth: Int = 0) throws(ImportError) -> Definition {
        try countStep()
        guard let firstTypes = first.types,
            let secondTypes = second.types
        else { return Definition() }
        let objects = [(first, firstTypes), (second, secondTypes)].filter { $1.contains(.object) }.map(\.0)
        var merged = objects.first ?? Definition()
        if objects.count == 2, first.reference == nil || first.reference != second.reference {
            merged = try eitherObject(first, second, depth: depth)
        }
        merged.items = first.items.nonEmpty ?? second.items
        if let (one, other) = first.items.first.flatMap({ one in second.items.first.map { (one, $0) } }) {
            merged.items = [try either(one, other, depth: depth + 1)]
        }
        let scalars = [first, second].filter(\.hasScalars)
        merged.values =
            scalars.allSatisfy { $0.values != nil } ? scalars.flatMap { $0.values ?? [] }.distinct.nonEmpty : nil
        merged.spellings =
            scalars.allSatisfy { $0.spellings != nil } ? scalars.flatMap { $0.spellings ?? [] }.distinct.nonEmpty : nil
        merged.isSignedDigits = !scalars.isEmpty && scalars.allSatisfy(\.isSignedDigits)
        merged.types = firstTypes.union(secondTypes)
        merged.isNullable = first.isNullable || second.isNullable
        return merged
    }

    private mutating func eitherObject(_ first: Definition, _ second: Definition, depth: Int) throws(ImportError)
        -> Definition
    {
        omissions.hasMergedUnions = true
        guard depth < Self.deepestMerge else { return .openObject }
        var (merged, other) = (try expanded(first), try expanded(second))
        // A branch that only requires some fields leaves it to the schema around it to describe them.
        let hasFreeBranch = [first, second].contains { !$0.describesMembers && $0.required.isEmpty }
        merged.isOpen = merged.isOpen || other.isOpen || hasFreeBranch
        merged.required = merged.required.filter(other.required.contains)
        other.items = []
        try mergeContents(of: other, into: &merged) { reader, own, more throws(ImportError) in
            try reader.either(own, more, depth: depth + 1)
        }
        return merged
    }

    private mutating func mergeContents(
        of other: Definition, into merged: inout Definition,
        by merge: (inout DefinitionReader, Definition, Definition) throws(ImportError) -> Definition
    ) throws(ImportError) {
        let places = Dictionary(merged.properties.enumerated().map { ($1.name, $0) }) { first, _ in first }
        for property in other.properties {
            guard let place = places[property.name] else {
                merged.properties.append(property)
                continue
            }
            merged.properties[place].definition = try merge(
                &self, merged.properties[place].definition, property.definition)
        }
        for part in [\Definition.items, \.mapValues] {
            guard let more = other[keyPath: part].first else { continue }
            guard let own = merged[keyPath: part].first else {
                merged[keyPath: part] = [more]
                continue
            }
            merged[keyPath: part] = [try merge(&self, own, more)]
        }
    }
}
