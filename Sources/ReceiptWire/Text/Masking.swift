extension String {
    /// The text if it could be the name of a field or constant, and `*` if it looks like somebody's data.
    ///
    /// Keys and enum values that no schema knows go into reports, and nothing vouches for what they hold.
    package var maskedIfData: String { looksLikeData ? "*" : self }

    private var looksLikeData: Bool {
        let digits = utf8.count(where: \.isDigit)
        let isAddress = utf8.contains(UInt8(ascii: "@")) || (digits >= 4 && utf8.count { $0 == .dot } == 3)
        let isLongHex = utf8.count >= 16 && utf8.allSatisfy { $0.hexValue != nil || $0 == .minus || $0 == .colon }
        return utf8.count > 64 || digits >= 6 || isAddress || isLongHex || looksRandom
    }

    /// Names change between upper case, lower case and digits once a word; tokens do so every other character.
    private var looksRandom: Bool {
        let classes = utf8.filter(\.isAlphanumeric).map { $0.isDigit ? 0 : $0.isUppercase ? 1 : 2 }
        return classes.count >= 16 && zip(classes, classes.dropFirst()).count(where: !=) * 100 >= classes.count * 45
    }
}
