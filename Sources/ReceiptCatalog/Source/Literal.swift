/// A string in source code, with what the code around it says of it.
struct Literal {
    /// The strings of one file that serve the same purpose: the items of a list, the keys of a map, the cases of an
    /// enum, or the values of one field in a list of records.
    struct Slot: Hashable {
        /// The number of the bracket that holds them all.
        let bracket: Int
        let role: String
    }

    enum Form {
        case value
        /// It is what a name is defined as.
        case constant
        case key
        /// A key or an enum's case that is written without quotes.
        case bare
    }

    var template: Template
    let line: Int
    let form: Form
    /// Its own statement or item.
    let scope: Scope
    let slot: Slot
    /// The number of the innermost bracket around it.
    let bracket: Int

    /// Its text, less the base plan of Play's `id:base-plan`.
    var id: String? { template.text.map { String($0.prefix { $0 != ":" }) } }
    var isKey: Bool { form == .key || form == .bare }
    /// Whether the code itself calls it a product id.
    var isNamedProduct: Bool { scope.nearestNames.contains(where: Vocabulary.namesProducts) }
}

/// A value in a record, a row of a table or a call.
struct RowField {
    let name: String?
    let value: String
}

/// The names that lead up to a string or to an opening bracket, as `let productIDs` does.
final class Scope: Sendable {
    let names: [String]
    /// The names and strings of the condition under which it holds, as in `if (os == "android")`.
    let condition: [String]
    /// Whether it holds where that condition does not.
    let isElse: Bool
    let outer: Scope?

    init(names: [String], condition: [String] = [], isElse: Bool = false, outer: Scope?) {
        self.names = names
        self.condition = condition
        self.isElse = isElse
        self.outer = outer
    }

    /// From this one outwards.
    var chain: some Sequence<Scope> { sequence(first: self, next: \.outer) }

    /// Its own names and the next ones around them. For an item of a list, those of the list and of what holds that.
    var nearestNames: [String] {
        chain.lazy.filter { $0.outer != nil && !$0.names.isEmpty }.prefix(2).flatMap(\.names)
    }
}
