import ReceiptWire

/// The ids that code puts together, such as from a prefix and a name.
struct BuiltIDs {
    private struct Pattern {
        let template: Template
        let origin: Locator
        /// Whether it starts with the app's bundle id or the like, which may be anything.
        let hasOpenStart: Bool
        /// Whether it only tests ids, or only may be the start of some.
        let isFragment: Bool
        /// Whether it is surely about products, and would not match an id by chance.
        let isSpecific: Bool
    }

    private var patterns: [Pattern] = []
    /// What the code has at hand to fill in, by the path of the file.
    private var strings: [String: Set<String>] = [:]
    private var allStrings: Set<String> = []

    /// Fewer letters than this would match ids by chance.
    private static let leastLetters: Int = 3

    init(in code: SourceCode) {
        var seen: Set<[Template.Piece]> = []
        for file in code.files {
            for literal in file.literals {
                if let text = literal.template.text { strings[file.path, default: []].insert(text) }
                guard let pattern = Self.pattern(for: literal, in: file.path) else { continue }
                // A fragment may give way, and an unspecific pattern holds only for its own file.
                let scope = pattern.isFragment ? "fragment" : pattern.isSpecific ? "" : file.path
                guard seen.insert(pattern.template.pieces + [.value(name: scope)]).inserted else { continue }
                patterns.append(pattern)
            }
        }
        allStrings = strings.values.reduce(into: []) { $0.formUnion($1) }
    }

    private static func pattern(for literal: Literal, in path: String) -> Pattern? {
        var pieces = literal.template.pieces
        var isFragment = false
        let open = Template.Piece.value(name: "prefix")
        if let text = literal.template.text {
            if literal.isPartialTest {
                pieces = [.value(name: ""), .text(text), .value(name: "")]
            } else if text.last?.isSeparator == true {
                pieces.append(.value(name: ""))
            } else if text.first?.isSeparator != true {
                return nil
            }
            isFragment = pieces.count > 1
        }
        if case .text(let start) = pieces.first, start.first?.isSeparator == true { pieces.insert(open, at: 0) }
        let template = Template(pieces: pieces)
        let hasOpenStart = template.leadingName?.words.contains(where: Vocabulary.prefixes.contains) == true
        guard hasOpenStart || template.fixedText.utf8.count(where: \.isLetter) >= leastLetters else { return nil }
        // A queue's label or a setting's key is put together from the same prefix.
        let isOfProducts = literal.isNamedProduct
        let words = Set(literal.scope.names.flatMap(\.words)).subtracting(Vocabulary.prefixes)
        guard isOfProducts || words.isDisjoint(with: Vocabulary.otherThings) else { return nil }
        let isSpecific =
            template.fixedText.utf8.count(where: \.isLetter) >= leastLetters
            ? template.fixedText.hasSeparator || isFragment || isOfProducts || hasOpenStart
            : isOfProducts || template.leadingName?.words.contains("bundle") == true
        guard isSpecific || hasOpenStart else { return nil }
        return Pattern(
            template: template, origin: Locator(source: path, line: literal.line), hasOpenStart: hasOpenStart,
            isFragment: isFragment, isSpecific: isSpecific)
    }

    /// Where the code puts `id` together from strings that it has.
    func origin(of id: String) -> Locator? {
        let pattern = patterns.first { pattern in
            let values = pattern.isSpecific ? allStrings : strings[pattern.origin.source] ?? []
            return pattern.template.matches(id) { place, value in
                guard place == 0, pattern.hasOpenStart else { return values.contains(String(value)) }
                guard pattern.isSpecific || value.contains(".") else { return false }
                return value.last?.isSeparator == true || id[value.endIndex...].first?.isSeparator == true
            }
        }
        return pattern?.origin
    }

    /// Whether `text` is one of `ids` under another bundle id, which code keeps for when it cannot learn its own.
    func isFallback(_ text: String, for ids: Set<String>) -> Bool {
        patterns.contains { pattern in
            pattern.hasOpenStart && pattern.template.pieces.count == 2
                && pattern.template.fixedText.contains(where: \.isLetter)
                && pattern.template.matches(text) && ids.contains { pattern.template.matches($0) }
        }
    }

    /// For each of `ids`, where the code may put it together from values that it does not show.
    ///
    /// Where the code spells out some of the ids that have a fragment, it is taken to spell out all that it knows.
    func possibleOrigins(of ids: [String], besides found: [String]) -> [String: Locator] {
        var origins: [String: Locator] = [:]
        for pattern in patterns where pattern.isSpecific {
            let matching = ids.filter { origins[$0] == nil && pattern.template.matches($0) }
            guard !matching.isEmpty, !pattern.isFragment || !found.contains(where: { pattern.template.matches($0) })
            else { continue }
            for id in matching { origins[id] = pattern.origin }
        }
        return origins
    }
}

extension Literal {
    /// As in `productID.hasPrefix("pro")`.
    var isPartialTest: Bool {
        guard scope.names.isEmpty, let call = scope.outer, let callee = call.names.last,
            Vocabulary.partialTests.contains(callee.split(separator: ".").last?.lowercased() ?? "")
        else { return false }
        // `productIDs.contains("pro")` tests for a whole id.
        return call.names.suffix(2).flatMap(\.words).contains { ["product", "sku", "id", "identifier"].contains($0) }
    }
}

extension SourceCode {
    /// With the constant filled in wherever a string starts with one that holds the start of ids.
    func fillingInPrefixes(of ids: Set<String>) -> SourceCode {
        func constants(in literals: some Sequence<Literal>) -> [String: Set<String>] {
            literals.reduce(into: [:]) { constants, literal in
                guard literal.form == .constant, let text = literal.template.text else { return }
                for name in literal.scope.names { constants[name.lastNamePart, default: []].insert(text) }
            }
        }
        let ofProject = constants(in: files.lazy.flatMap(\.literals))
        let filled = files.map { file in
            let ofFile = constants(in: file.literals)
            let literals = file.literals.map { literal in
                guard let name = literal.template.leadingName?.lastNamePart,
                    let values = ofFile[name] ?? ofProject[name],
                    values.count == 1, let value = values.first, value.contains(where: \.isSeparator)
                else { return literal }
                // Any other may be a variable that only shares its name with the constant.
                let isSurelyPrefix = ofFile[name] != nil && name.words.contains("prefix")
                guard isSurelyPrefix || ids.contains(where: { $0 != value && $0.hasPrefix(value) }) else {
                    return literal
                }
                var literal = literal
                literal.template = literal.template.fillingInFirstValue(with: value)
                return literal
            }
            var filled = file
            filled.literals = literals
            return filled
        }
        return SourceCode(files: filled)
    }
}

extension String {
    /// `prefix` for `Self.prefix` and `$prefix`.
    fileprivate var lastNamePart: String { String(split { $0 == "." || $0 == "$" }.last ?? "") }
}
