import ReceiptWire

extension StringProtocol {
    /// In lower case, split at separators, at changes of case and around numbers: `IAPProductIDs2` has four.
    ///
    /// `FieldName` drops numbers and keeps an acronym with the next word, and both matter in an id.
    var words: [String] {
        let bytes = Array(utf8)
        var words: [String] = []
        var start = 0
        for place in 0...bytes.count where place == bytes.count || Self.startsWord(bytes, at: place) {
            let word = bytes[start..<place].filter(\.isAlphanumeric)
            if !word.isEmpty { words.append(word[...].text.lowercased()) }
            start = place
        }
        return words
    }

    private static func startsWord(_ bytes: [UInt8], at place: Int) -> Bool {
        guard place > 0 else { return false }
        let (before, byte) = (bytes[place - 1], bytes[place])
        guard before.isLetter, byte.isLetter else { return !(before.isDigit && byte.isDigit) }
        guard byte.isUppercase else { return false }
        let following = bytes[(place + 1)...].prefix { $0.isLetter && !$0.isUppercase }
        // Neither `iOS` nor the plural `IDs` is two words.
        return before.isUppercase ? following.count > 1 : !bytes[(place - 1)...].hasPrefix("iOS")
    }
}

extension String {
    /// Whether it is written like `com.example.pro`.
    var isReverseDomain: Bool { utf8.count { $0 == .dot } >= 2 }
    var hasSeparator: Bool { contains(where: \.isSeparator) }
    var hasSeveralWords: Bool { words.count > 1 }
    var namesGoods: Bool { words.contains(where: Vocabulary.goods.contains) }
}

extension Character {
    var isSeparator: Bool { self == "." || self == "_" || self == "-" }
}
