import ReceiptWire

/// Finds the names around each string by brackets, commas and line ends, which all the languages share.
struct LiteralReader {
    /// A statement, or an item between two commas, as far as it has been read.
    private struct Item {
        var names: [String] = []
        var condition: [String] = []
        var isElse: Bool = false
        var hasQuestionMark: Bool = false
        /// The depth within `Map<String, Int>`, whose commas end no item.
        var genericDepth: Int = 0

        /// Nor do those of `enum Plan: String, CaseIterable`.
        var endsAtComma: Bool { genericDepth == 0 && !names.contains { ["enum", "struct", "class"].contains($0) } }
    }

    private struct Bracket {
        let number: Int
        let opener: UInt8
        let scope: Scope
        /// Whether its items are alike, unlike those of a row or of a call.
        var isList: Bool = false
        var item: Item = Item()
        /// The number of commas so far.
        var position: Int = 0
        /// The last name of each item, which for the bracket before SQL's `VALUES` are the columns.
        var itemNames: [String] = []
        var lastClosedItemNames: [String] = []
        var insert: (table: [String], columns: [String])?
    }

    private static let deepestBracket: Int = 200
    /// More names than this before a string say nothing more about it.
    private static let mostNames: Int = 12
    private static let mostFieldsOfRow: Int = 32
    private static let importWords: Set<String> = ["import", "package", "using", "require", "from", "include", "part"]

    private let tokens: [Token]
    private var outer: [Bracket] = []
    private var current: Bracket
    private var bracketCount: Int = 0
    private(set) var literals: [Literal] = []
    /// By the number of their bracket.
    private(set) var rows: [Int: [RowField]] = [:]
    /// The `#if` that holds at present.
    private var directive: (condition: [String], isElse: Bool)?
    /// The names before the bracket that was closed last. SQL's `VALUES` may start a line after them.
    private var lastStatement: [String] = []
    /// That of the block that was closed last, for an `else` after it.
    private var lastCondition: [String] = []

    init(reading tokens: [Token], in scope: Scope) {
        self.tokens = tokens
        current = Bracket(number: 0, opener: .openBrace, scope: scope)
        for place in tokens.indices { read(at: place) }
    }

    private func token(_ place: Int) -> Token? { tokens.indices.contains(place) ? tokens[place] : nil }
    private func hasSymbol(in symbols: String, at place: Int) -> Bool { token(place)?.isSymbol(in: symbols) == true }

    private mutating func read(at place: Int) {
        if startsStatement(at: place) { current.item = Item() }
        if hasSymbol(in: ",)]}", at: place + 1) { addField(at: place) }
        switch tokens[place].content {
        case .prose: break
        case .symbol(let symbol): read(symbol, at: place)
        case .string(let template):
            if !isImported(at: place) { add(template, at: place) }
            if let text = template.text, isKey(at: place) { addName(text) }
            if let text = template.text, current.item.condition.count < Self.mostNames {
                current.item.condition.append(text)
            }
        case .word(let word) where hasSymbol(in: "#", at: place - 1) && word.first?.isLowercase == true:
            readDirective(word, at: place)
        case .word(let word):
            if isBareString(at: place) { add(Template(pieces: [.text(word)]), at: place) }
            if word == "else" { current.item = Item(condition: lastCondition, isElse: true) }
            if word.utf8.count == 6, word.lowercased() == "values" { readValues() }
            addName(word)
        }
    }

    private mutating func readDirective(_ word: String, at place: Int) {
        let condition = tokens[place...].prefix(Self.mostNames).prefix { $0.line == tokens[place].line }
        switch word {
        case "if", "ifdef", "elif", "elseif": directive = (condition.compactMap(\.word), false)
        case "else": directive?.isElse = true
        case "endif": directive = nil
        default: break
        }
    }

    /// The names before a value, or the name of its column in SQL.
    private var label: [String] {
        let columns = current.opener == .openParenthesis ? outer.last?.insert?.columns ?? [] : []
        return Array(columns.dropFirst(current.position).prefix(1)).nonEmpty ?? current.item.names
    }

    private mutating func addField(at place: Int) {
        guard !current.isList || !current.item.names.isEmpty, current.position < Self.mostFieldsOfRow, !outer.isEmpty,
            let value = tokens[place].word ?? tokens[place].template?.text
        else { return }
        rows[current.number, default: []].append(RowField(name: label.last, value: value))
    }

    private mutating func readValues() {
        let statement = current.item.names.nonEmpty ?? lastStatement
        guard statement.first?.lowercased() == "insert" else { return }
        let hasColumns = statement == lastStatement
        current.insert = (statement, hasColumns ? current.lastClosedItemNames : [])
    }

    /// A field named `package` or `from` is no import.
    private func isImported(at place: Int) -> Bool {
        Self.importWords.contains(current.item.names.first ?? "") && !hasSymbol(in: ":=>", at: place - 1)
    }

    private func startsStatement(at place: Int) -> Bool {
        guard let previous = token(place - 1), previous.line < tokens[place].line else { return false }
        return !previous.isSymbol(in: "=:>?|") && !tokens[place].isSymbol(in: "{?:|=")
    }

    private mutating func addName(_ name: String) {
        if current.item.names.count < Self.mostNames { current.item.names.append(name) }
    }

    private mutating func read(_ symbol: UInt8, at place: Int) {
        switch symbol {
        case .openBrace, .openBracket, .openParenthesis: open(symbol, at: place)
        case .closeBrace, .closeBracket, .closeParenthesis: close()
        case .lessThan where token(place - 1)?.word?.first?.isUppercase == true: current.item.genericDepth += 1
        case .greaterThan: current.item.genericDepth = max(0, current.item.genericDepth - 1)
        case .comma where current.item.endsAtComma:
            current.itemNames.append(current.item.names.last ?? "")
            current.position += 1
            // `case "a", "b":` goes on after a comma.
            current.item = Item(names: current.item.names == ["case"] ? ["case"] : [])
        case .semicolon:
            current.item = Item()
            current.insert = nil
        case UInt8(ascii: "?"): current.item.hasQuestionMark = !hasSymbol(in: "?", at: place - 1)
        case .colon where current.item.hasQuestionMark && token(place - 1)?.word == nil: current.item.isElse = true
        default: break
        }
    }

    private mutating func open(_ opener: UInt8, at place: Int) {
        guard outer.count < Self.deepestBracket else { return }
        bracketCount += 1
        let item = current.item
        let names = opener == .openParenthesis ? current.insert?.table ?? item.names : item.names
        var bracket = Bracket(
            number: bracketCount, opener: opener,
            scope: Scope(names: names, condition: item.condition, isElse: item.isElse, outer: current.scope))
        if opener == .openParenthesis, let callee = token(place - 1)?.word?.lowercased() {
            bracket.isList = callee == "in" || ["of", "list", "array", "set"].contains(where: callee.hasSuffix)
        } else {
            // Brackets that stand in a list are its rows.
            bracket.isList = !(current.isList && item.names.isEmpty) && current.insert == nil
        }
        outer.append(current)
        current = bracket
    }

    private mutating func close() {
        guard let parent = outer.popLast() else { return }
        let closed = current
        current = parent
        current.lastClosedItemNames = closed.itemNames + [closed.item.names.last ?? ""]
        lastStatement = closed.scope.names
        if closed.opener == .openParenthesis {
            current.item.condition = Array(
                (current.item.condition + closed.item.names + closed.item.condition).prefix(Self.mostNames))
        } else if closed.opener == .openBrace {
            lastCondition = closed.scope.names + closed.scope.condition
            current.item = Item()
        }
    }

    private func startsItem(at place: Int) -> Bool {
        token(place - 1).map { $0.isSymbol(in: "{[(,") || $0.line < tokens[place].line } ?? true
    }

    /// Whether `:`, `=`, `=>`, `->` or Kotlin's `to` follows.
    private func isKey(at place: Int) -> Bool {
        guard current.item.names.isEmpty, startsItem(at: place) else { return false }
        return hasSymbol(in: ":-", at: place + 1) || token(place + 1)?.word == "to"
            || (hasSymbol(in: "=", at: place + 1) && !hasSymbol(in: "=", at: place + 2))
    }

    /// As in `{ yearly_sub: 12 }` and `enum Plan: String { case yearly_sub }`.
    private func isBareString(at place: Int) -> Bool {
        guard current.opener == .openBrace, current.item.names.isEmpty || current.item.names == ["case"] else {
            return false
        }
        if current.scope.names.contains("enum") {
            let hasNumber = hasSymbol(in: "=", at: place + 1) && token(place + 2)?.word != nil
            return hasNumber || token(place + 1).map { $0.isSymbol(in: ",;}") || $0.line > tokens[place].line } ?? true
        }
        return current.item.names.isEmpty && startsItem(at: place) && hasSymbol(in: ":", at: place + 1)
    }

    private mutating func add(_ template: Template, at place: Int) {
        let item = current.item
        let isComputedKey =
            hasSymbol(in: "[", at: place - 1) && hasSymbol(in: "]", at: place + 1) && hasSymbol(in: ":=", at: place + 2)
        let isDefined =
            hasSymbol(in: "=:", at: place - 1) && !hasSymbol(in: "=!", at: place - 2) && !item.hasQuestionMark
        let form: Literal.Form =
            tokens[place].word != nil
            ? .bare : isComputedKey || isKey(at: place) ? .key : isDefined ? .constant : .value
        let block = directive.map { Scope(names: [], condition: $0.condition, isElse: $0.isElse, outer: current.scope) }
        literals.append(
            Literal(
                template: template, line: tokens[place].line, form: form,
                scope: Scope(
                    names: label, condition: item.condition, isElse: item.isElse, outer: block ?? current.scope),
                slot: isComputedKey
                    ? Literal.Slot(bracket: outer.last?.number ?? 0, role: "key") : slot(at: place, of: form),
                bracket: current.number))
    }

    private func slot(at place: Int, of form: Literal.Form) -> Literal.Slot {
        let names = current.item.names
        let parent = outer.last?.number ?? 0
        if form == .key || form == .bare { return Literal.Slot(bracket: current.number, role: "key") }
        if hasSymbol(in: "=", at: place - 1), hasSymbol(in: "=!", at: place - 2) {
            return Literal.Slot(bracket: 0, role: "compared with \(names.last ?? "")")
        }
        if names.last == "return" { return Literal.Slot(bracket: current.number, role: "result") }
        if let first = names.first, first == "case" || first == "when" {
            return Literal.Slot(bracket: current.number, role: names.count == 1 ? "key" : "result")
        }
        if let label = names.last { return Literal.Slot(bracket: parent, role: "field \(label)") }
        if current.isList { return Literal.Slot(bracket: current.number, role: "item") }
        let callee = current.opener == .openParenthesis ? current.scope.names.last : nil
        return Literal.Slot(bracket: parent, role: "position \(current.position) of \(callee ?? "")")
    }
}
