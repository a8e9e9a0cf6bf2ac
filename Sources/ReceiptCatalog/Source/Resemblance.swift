import ReceiptWire

/// The ids that are known to be products, and the ways in which another string can be like them.
struct Resemblance {
    let ids: Set<String>
    /// Bundle ids, and the names of groups and offers.
    private let otherNames: Set<String>
    /// Of ids such as `com.example.app.pro`, up to three parts.
    private let prefixes: Set<String>
    private let forms: Set<[String]>
    private let firstWords: Set<String>
    /// The starts of ids that end before a separator.
    private let starts: Set<Substring>
    let words: Set<String>
    let hasUppercaseIDs: Bool

    init(to ids: Set<String>, besides otherNames: Set<String>) {
        self.ids = ids
        self.otherNames = otherNames
        prefixes = Set(
            ids.filter(\.isReverseDomain).map { id in
                id.split(separator: ".").dropLast().prefix(3).joined(separator: ".").lowercased() + "."
            })
        forms = Set(ids.map(Self.form))
        words = Set(ids.flatMap(\.words))
        firstWords = Set(ids.filter { !$0.isReverseDomain }.compactMap(\.words.first))
        starts = Set(ids.flatMap { id in id.indices.filter { id[$0].isSeparator }.map { id[..<$0] } })
        hasUppercaseIDs = ids.contains { $0 == $0.uppercased() }
    }

    /// The words of an id, with all numbers alike and all periods alike.
    private static func form(of id: String) -> [String] {
        id.words.map { Int($0) != nil ? "0" : Vocabulary.periods.contains($0) ? "month" : $0 }
    }

    func isOtherName(_ text: String) -> Bool { otherNames.contains(text) }

    /// What follows the prefix that it shares with known ids. Nil if it shares none.
    func afterSharedPrefix(_ text: String) -> Substring? {
        let lowercase = text.lowercased()
        return prefixes.filter(lowercase.hasPrefix).map(\.count).max().map(text.dropFirst)
    }

    /// As `coins_500` has that of `coins_100`.
    func hasKnownForm(_ text: String) -> Bool { text.hasSeparator && forms.contains(Self.form(of: text)) }

    /// As a bundle id or a group's name is.
    func isStartOfID(_ text: String) -> Bool { starts.contains(text[...]) }

    func sharesFirstWord(with text: String) -> Bool { text.words.first.map(firstWords.contains) == true }

    /// As the key of a product's title is.
    func continuesID(_ text: String) -> Bool {
        text.indices.contains { text[$0].isSeparator && ids.contains(String(text[..<$0])) }
    }

    /// Whether it names goods, and has no word that ids of products do not have.
    func hasOnlyWordsOfProducts(_ text: some StringProtocol) -> Bool {
        let own = text.words.filter { Int($0) == nil }
        return own.contains(where: Vocabulary.goods.contains)
            && own.allSatisfy {
                words.contains($0) || Vocabulary.goods.contains($0) || Vocabulary.qualifiers.contains($0)
            }
    }
}
