import ReceiptWire

/// A column whose values go into reports and stored files: that of `--by`, or of `--id-column`.
///
/// Versions and row ids look like data, so only secrets and what tells of a person are masked here.
struct LabelColumn: Sendable {
    enum Use {
        case segment, rowID
    }

    let name: String
    private let masksAll: Bool
    private let mayHoldPersonNames: Bool
    private let mayHoldTokens: Bool

    /// Longer values are cut, so that a column of blobs cannot swell a profile.
    private static let longestLabel: Int = 128

    init(_ name: String, use: Use) {
        self.name = name
        let field = FieldName(name)
        let isUserID = field.namesPerson || (field.isPersonal && field.isIdentifier)
        // A row's `key` is its id, so there the name proves no secret.
        let isSecret = use == .segment ? field.isSecret : name.mentionsPassword
        masksAll = isSecret || field.isContact || (isUserID && use == .segment)
        mayHoldPersonNames = use == .rowID || (field.isPersonal && !field.isOfSoftware)
        // A build may be named by the hash of its commit.
        mayHoldTokens = use == .segment && !field.isOfSoftware
    }

    func label(of cell: Bytes) -> String {
        let text = cell.text
        let isMasked =
            masksAll || text.holdsEmailAddress || Self.isPhoneNumberOrIPv6(cell)
            || (mayHoldPersonNames && text.looksLikePersonName)
            || (mayHoldTokens && Self.holdsSecret(text))
        return isMasked ? .mask : text.shortened(to: Self.longestLabel)
    }

    /// An IPv4 address is left alone, since it is written like a version.
    private static func isPhoneNumberOrIPv6(_ text: Bytes) -> Bool {
        if text.first == .plus { return text.count(where: \.isDigit) >= 7 }
        guard text.allSatisfy({ $0.hexValue != nil || $0 == .colon }) else { return false }
        return text.contains("::") || text.occurrences(of: .colon) == 7
    }

    /// A version has dots or spaces between short parts, and a token does not.
    private static func holdsSecret(_ text: String) -> Bool {
        guard text.utf8.count >= 16 else { return false }
        return text.mentionsPassword || text.split { " ./;()+".contains($0) }.contains { String($0).looksLikeToken }
    }
}
