/// The one test of what may be shown, for reports, stored files and `inspect` alike.
extension String {
    /// What stands in the place of text that is not shown.
    package static let mask: String = "*"

    /// The text if it could be the name of a field or constant, and `*` if it looks like somebody's data.
    ///
    /// Keys and enum values that no schema knows go into reports, and nothing vouches for what they hold.
    package var maskedIfData: String { looksLikeID || looksPrivate ? .mask : self }

    /// The same for the heading of a column, where `Received At` is no person's name.
    package var maskedAsHeading: String { looksLikeID || holdsEmailAddress || looksLikeToken ? .mask : self }

    /// Whether the text is a secret or says who somebody is. Not even `inspect`, which shows ids, shows these.
    package var looksPrivate: Bool {
        holdsEmailAddress || looksLikeToken || looksLikePersonName || assignsPassword
    }

    /// As `password=hunter2` does. A key that is only named `password` gives nothing away.
    private var assignsPassword: Bool { utf8.contains { $0 == .equals || $0 == .colon } && mentionsPassword }

    /// Also where it is percent-encoded, once or twice. A release such as `notes@2.1.1` is no address.
    package var holdsEmailAddress: Bool {
        let bytes = utf8Bytes
        return ["@", "%40", "%2540"].contains { mark in
            guard let place = bytes.firstRange(of: mark) else { return false }
            let rest = bytes[place.upperBound...]
            return rest.first?.isDigit != true || rest.split(separator: .dot).last?.first?.isDigit != true
        }
    }

    /// Whether the text is a request body or the like with a secret somewhere in it.
    package var mentionsPassword: Bool {
        let lowercase = lowercased().utf8Bytes
        return ["password", "passphrase", "secret"].contains { lowercase.contains($0) }
    }

    private var looksLikeID: Bool {
        let digits = utf8.count(where: \.isDigit)
        let isIPAddress = digits >= 4 && utf8.count { $0 == .dot } == 3
        return utf8.count > 64 || digits >= 6 || isIPAddress
    }

    package var looksLikeToken: Bool {
        guard utf8.count >= 16 else { return false }
        let isHex = utf8.allSatisfy { $0.hexValue != nil || $0 == .minus || $0 == .colon }
        return (isHex && !utf8.allSatisfy(\.isDigit)) || changesCaseOften || hasUnbrokenRun
    }

    /// Names change between upper case, lower case and digits once a word; tokens do so every other character.
    private var changesCaseOften: Bool {
        let classes = utf8.filter(\.isAlphanumeric).map { $0.isDigit ? 0 : $0.isUppercase ? 1 : 2 }
        return classes.count >= 16 && zip(classes, classes.dropFirst()).count(where: !=) * 100 >= classes.count * 45
    }

    /// A token in one letter case. Names that lost their capitals, such as `originaltransactionid`, are shorter or can
    /// be pronounced.
    private var hasUnbrokenRun: Bool {
        let runs = utf8.split { !$0.isAlphanumeric }.flatMap { word in
            word.split(whereSeparator: \.isUppercase) + word.split { $0.isLetter && !$0.isUppercase }
        }
        return runs.contains { run in
            let consonantGroups = run.split { "aeiouy".utf8.contains($0 | 0x20) }
            let isUnpronounceable = consonantGroups.contains { $0.count >= 5 }
            return run.contains(where: \.isLetter) && (run.count >= 24 || (run.count >= 16 && isUnpronounceable))
        }
    }

    /// Two words in a row that are not the stores' own, as in `Ann Smith` or `Ann_Smith`, or letters of a script that
    /// needs no space between names.
    package var looksLikePersonName: Bool {
        guard !utf8.allSatisfy(\.isDigit) else { return false }
        if unicodeScalars.contains(where: { $0.value >= 0x2E80 && $0.properties.isAlphabetic }) { return true }
        let text = utf8.contains(.percent) ? PercentEncoding.decode(utf8Bytes)[...].text : self
        let words = text.split { !$0.isLetter && $0 != "'" }
        let isSpaced = text.contains { $0.isWhitespace || $0 == "+" || $0 == "," }
        let isCapitalized = words.allSatisfy { word in
            word.first?.isUppercase == true && word.dropFirst().contains(where: \.isLowercase)
        }
        guard isSpaced || isCapitalized else { return false }
        let isUnknown = words.map { !Self.storeWords.contains($0.lowercased()) }
        // A phrase such as `Volume Licensed Subscription` names a thing by its last word.
        guard isUnknown.last == true else { return false }
        return zip(isUnknown, isUnknown.dropFirst()).contains { $0 && $1 }
    }

    /// Words of the stores' values, such as `Auto-Renewable Subscription`. One that is also a name is left out.
    private static let storeWords: Set<String> = [
        "access", "account", "advanced", "all", "annual", "app", "auto", "back", "billing", "bundle", "cancelled",
        "code",
        "commerce", "commitment",
        "consumable", "content", "customers", "discount", "entitlement", "error", "expired", "family", "for", "free",
        "gift", "id", "in", "increase", "installment", "introductory", "lapsed", "monthly", "new", "non", "not", "of",
        "offer", "one", "order", "pay", "payment", "pending", "period", "plan", "prepaid", "product", "production",
        "promotional", "purchase", "refund", "renewable", "renewal", "renewing", "retention", "sandbox", "shared",
        "status", "store", "subscription", "test", "time", "transaction", "trial", "type", "unknown", "version",
        "win",
    ]
}

extension FieldName {
    /// Whether the value of a field that no schema describes must stay hidden, by its name or by its looks.
    package func hides(_ value: String) -> Bool {
        isSecret || isPersonal || value.looksPrivate || value.mentionsPassword
    }
}
