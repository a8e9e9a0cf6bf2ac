import ReceiptSchemas

/// What a list of edits says about a record, by role instead of by path.
struct RequestedValues {
    /// The first value that an edit gives each role, in normal words. It is empty for a value that is to be made up.
    private(set) var values: [Role: String] = [:]
    /// The members of the outermost document that the edits give a value, or lead through.
    private(set) var members: Set<String> = []
    /// The highest place in a list that an edit names, from 0.
    private(set) var lastItem: Int = 0
    /// Whether the edits give a response a status that comes without a receipt.
    private(set) var isErrorStatus: Bool = false
    /// Whether the type of notification is one that the schema has.
    private(set) var isKnownType: Bool = true

    init(_ edits: [Edit], of family: Family, in schemas: SchemaSet) throws(MintError) {
        let top = Place(family: family, field: family.root, schemas: schemas)
        for edit in edits where edit.change != .remove {
            let steps = try edit.steps()
            if case .member(let name) = steps.first { members.insert(name) }
            let items = steps.compactMap { if case .item(let place) = $0 { place } else { nil } }
            lastItem = max(lastItem, items.max() ?? 0)
            if steps.count == 1, top.field(along: steps[...])?.1.successes != nil,
                let status = edit.change.requestedText.flatMap(Int.init)
            {
                // 21006 is the one that comes with the receipt of an expired subscription.
                isErrorStatus = status != 0 && status != 21006
            }
            // An edit of one item says nothing of the customer as a whole.
            guard items.isEmpty, let (owner, field) = top.field(along: steps[...]), let role = field.role,
                let text = edit.change.requestedText, values[role] == nil
            else { continue }
            // Whoever gives only a nested document another environment wants that contradiction.
            guard role != .environment || owner === family else { continue }
            let constant = field.constants.first { $0.text == text }
            values[role] = constant.flatMap(owner.meaning) ?? text
            if role == .notificationType { isKnownType = constant != nil }
        }
    }

    subscript<Word: RawRepresentable<String>>(role: Role) -> Word? { values[role].flatMap(Word.init(rawValue:)) }

    func flag(_ role: Role) -> Bool? { values[role].flatMap { Bool($0) } }
}

extension Edit.Change {
    /// Nil if it gives the field no value.
    fileprivate var requestedText: String? {
        switch self {
        case .text(let text): text.nonEmpty
        case .json(let json): json.scalarText?.nonEmpty
        case .add: ""
        case .spelling(let spelling): spelling.isValue ? "" : nil
        case .remove, .width, .type, .duplicate, .order: nil
        }
    }
}
