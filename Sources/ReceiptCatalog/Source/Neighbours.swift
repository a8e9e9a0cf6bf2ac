/// The strings that share a slot or a bracket, and what the known ids among them are like.
struct Neighbours {
    private var count: Int = 0
    private(set) var knownCount: Int = 0
    private(set) var firstKnown: Literal?
    private(set) var linesOfKnown: Set<Int> = []
    private(set) var styles: Set<IDStyle> = []
    private(set) var hasKnownConstant: Bool = false

    mutating func add(_ literal: Literal, isKnown: Bool) {
        count += 1
        guard isKnown, let id = literal.id else { return }
        knownCount += 1
        firstKnown = firstKnown ?? literal
        linesOfKnown.insert(literal.line)
        styles.insert(IDStyle(id))
        hasKnownConstant = hasKnownConstant || literal.form == .constant
    }

    var areMostlyKnown: Bool { knownCount * 2 >= count }
    var areOftenKnown: Bool { knownCount * 4 >= count }
}

/// How an id is written.
enum IDStyle: Hashable {
    /// `com.example.pro`
    case reverseDomain(parts: Int)
    /// `yearly_sub` or `removeAds`
    case short(separators: Set<Character>)
    /// `monthly`
    case oneWord

    init(_ id: String) {
        if id.isReverseDomain {
            self = .reverseDomain(parts: id.split(separator: ".").count)
        } else {
            self = id.hasSeveralWords ? .short(separators: Set(id.filter(\.isSeparator))) : .oneWord
        }
    }

    var isReverseDomain: Bool { if case .reverseDomain = self { true } else { false } }
}
