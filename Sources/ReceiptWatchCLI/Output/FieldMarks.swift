import ReceiptChecks
import ReceiptFormats
import ReceiptSchemas

/// Which fields of a record break which rules.
struct FieldMarks {
    private struct Place: Hashable {
        let document: ObjectIdentifier
        /// Where on the tape the entity is that the field is part of.
        let entityIndex: Int
        let field: Int
    }

    private var marks: [Place: [String]] = [:]

    init(_ rules: RuleResults?) {
        guard let rules else { return }
        for breach in rules.breaches {
            let mark = (breach.info.strength == .firm ? "breaks " : "unusual: ") + breach.info.id
            for (document, entity, field) in rules.places(of: breach) {
                let place = Place(
                    document: ObjectIdentifier(document), entityIndex: document.classification[entity: entity].index,
                    field: field.id)
                if !marks[place, default: []].contains(mark) { marks[place, default: []].append(mark) }
            }
        }
    }

    /// - Parameters:
    ///   - field: The field of the schema.
    ///   - document: The document that it is in.
    ///   - containers: The places on the tape of the value and of the objects around it.
    /// - Returns: A few words for each rule.
    func marks(of field: Field, in document: Receipt, within containers: [Int]) -> [String] {
        Set(containers).sorted().flatMap {
            marks[Place(document: ObjectIdentifier(document), entityIndex: $0, field: field.id)] ?? []
        }
    }
}
