import ReceiptWire

/// What the classifier needs of a family's fields for every value, in flat arrays of plain values.
///
/// Reading a `Field` instead would count references to memory that all threads share.
struct Tables: Sendable {
    struct Constant: Sendable {
        let since: Int
        let meaning: Int32?
        let implications: Range<Int>
    }

    typealias Requirement = (member: Int, ifPresent: Int?)

    /// The tables, borrowed for one pass over a document.
    struct Borrowed {
        let fields: View<Field.Essentials>
        let constants: View<Constant>
        let implications: View<Field.Implication>
        let requirements: View<Requirement>
        let keys: KeyTable.Lookup
    }

    /// In an object's scope, its members' ids. In the complement of a field's scope, its constants' positions.
    let keys: KeyTable
    private var fields: [Field.Essentials] = []
    private var constants: [Constant] = []
    private var implications: [Field.Implication] = []
    private var requirements: [Requirement] = []

    init(_ all: [Field]) {
        keys = KeyTable(
            all.flatMap { field in
                field.members.map { (field.id, all[$0].name, $0) }
                    + field.constants.enumerated().map { (~field.id, $1.text, $0) }
            })
        for field in all {
            var essentials = field.essentials
            essentials.since = field.lifetime.since
            essentials.items = field.items
            essentials.entity = field.entity
            essentials.hasConstants = !field.constants.isEmpty
            essentials.firstConstant = constants.count
            essentials.hasExtras = field.remainder != nil || field.repeats != nil || !field.documents.isEmpty
            essentials.hasPrefixes = !field.prefixes.isEmpty
            essentials.requirements = requirements.appendReturningRange(field.requirements)
            essentials.implications = implications.appendReturningRange(field.implications)
            let required = field.requirements.map { all[$0.member].essentials.ordinal }
            essentials.requiredMembers = required.allSatisfy { $0 < 64 } ? required.reduce(0) { $0 | 1 << $1 } : nil
            let isRoutine =
                !essentials.hasConstants && !essentials.hasExtras && !essentials.hasPrefixes && !field.zeroIsAbsent
                && field.entity == nil && field.implications.isEmpty
            if essentials.hasConstants, !essentials.hasExtras, field.entity == nil {
                let legal = essentials.legalScalarSpellings
                essentials.constantSpellings = ChoiceSet { legal.contains($0) && $0.isValue }
            }
            if isRoutine { essentials.routineSpellings = essentials.legalScalarSpellings }
            for constant in field.constants {
                constants.append(
                    Constant(
                        since: constant.lifetime.since, meaning: constant.meaning,
                        implications: implications.appendReturningRange(constant.implications)))
            }
            fields.append(essentials)
        }
    }

    @inline(__always)
    func withBorrowed<Result>(_ body: (Borrowed) -> Result) -> Result {
        fields.withView { fields in
            constants.withView { constants in
                implications.withView { implications in
                    requirements.withView { requirements in
                        keys.withLookup {
                            body(
                                Borrowed(
                                    fields: fields, constants: constants, implications: implications,
                                    requirements: requirements, keys: $0))
                        }
                    }
                }
            }
        }
    }
}

extension Array {

    mutating func appendReturningRange(_ elements: [Element]) -> Range<Int> {
        self += elements
        return count - elements.count..<count
    }
}
