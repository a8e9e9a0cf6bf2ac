import ReceiptConfig
import ReceiptWire

/// Settings and data files as tokens, so that they are searched as code is.
extension [Token] {
    /// The lines of `name=value` in a file of settings.
    init(settings text: Bytes) {
        self = []
        var isContinued = false
        for (number, line) in zip(1..., text.split(separator: .newline, omittingEmptySubsequences: false)) {
            let setting = line.withoutSettingsComment
            if isContinued {
                self += Self(settingsValue: setting, line: number)
            } else if let mark = setting.firstIndex(where: { $0 == .equals || $0 == .colon }) {
                let name = setting[..<mark].trimmed.split(separator: .space).last ?? []
                // In a properties file, the name may be the product id.
                let key = Token(Template(name).map(Token.Content.string) ?? .prose, line: number)
                self += [key, Token(.symbol(.equals), line: number)]
                self += Self(settingsValue: setting[(mark + 1)...].trimmed, line: number)
            }
            isContinued = setting.last == .backslash
        }
    }

    /// The tokens that the same values would have in JSON.
    init(tree: Tree) {
        switch tree.content {
        case .null: self = []
        case .scalar(let text):
            // A container's environment is a list of `NAME=value`.
            let name = text.utf8Bytes.prefix { $0.isUppercase || $0.isDigit || $0 == .underscore }
            let isSetting = !name.isEmpty && text.utf8.dropFirst(name.count).first == .equals
            let label = [Token(.word(name.text), line: tree.line), Token(.symbol(.equals), line: tree.line)]
            let value = text.utf8Bytes.dropFirst(isSetting ? name.count + 1 : 0)
            self = (isSetting ? label : []) + Self(settingsValue: value, line: tree.line)
        case .list(let items): self.init(list: items.map(Self.init(tree:)), line: tree.line)
        case .map(let entries):
            let members = entries.flatMap { entry in
                Self(string: entry.key.utf8Bytes, line: entry.line) + [Token(.symbol(.colon), line: entry.line)]
                    + Self(tree: entry.value) + [Token(.symbol(.comma), line: entry.line)]
            }
            self = members.bracketed(by: "{}", line: tree.line)
        }
    }

    private init(settingsValue value: Bytes, line: Int) {
        var text = value
        if text.last == .backslash { text = text.dropLast().trimmed }
        if text.first == .quote || text.first == .apostrophe, text.count > 1, text.last == text.first {
            text = text.dropFirst().dropLast().unescaped
        }
        // `${NAME:-default}`, or Spring's `${NAME:default}`.
        if text.hasPrefix("${"), text.last == .closeBrace, let colon = text.position(of: .colon) {
            text = text[(colon + 1)...].dropLast().drop { $0 == .minus }
        }
        self.init(string: text, line: line)
    }
}

extension Bytes {
    var withoutSettingsComment: Bytes {
        let line = trimmed
        if ["#", ";", "!", "//"].contains(where: { line.starts(with: $0.utf8) }) { return [] }
        let end = [" #", "\t#", " //"].compactMap { line.firstRange(of: $0)?.lowerBound }.min()
        return line[..<(end ?? line.endIndex)].trimmed
    }
}
