/// A dictionary as Python prints it, or a hash as Ruby does. Servers log and store these by mistake for JSON.
///
///     {'kind': 'a', 'acknowledged': True, 'orderId': None}
///     {"kind"=>"a", :acknowledged=>true, "orderId"=>nil}
package struct ObjectLiteral {
    private static let words: [String: String] = [
        "True": "true", "False": "false", "None": "null", "true": "true", "false": "false", "nil": "null",
    ]

    package let root: Value
    /// How many bytes it takes.
    package let length: Int

    /// Reads the literal with which `text` starts.
    package init?(starting text: Bytes) {
        guard text.first == .openBrace else { return nil }
        var rest = text
        var json: [UInt8] = []
        var depth = 0
        repeat {
            guard let byte = rest.first else { return nil }
            if byte == .quote || byte == .apostrophe {
                guard Self.moveString(from: &rest, to: &json) else { return nil }
            } else if rest.hasPrefix("=>") {
                json.append(.colon)
                rest = rest.dropFirst(2)
            } else if byte == .colon, let name = Self.symbol(starting: rest) {
                json += [.quote] + name + [.quote]
                rest = rest[name.endIndex...]
            } else if byte.isLetter, json.last?.isDigit != true {
                let word = rest.prefix(while: \.isLetter)
                guard let spelled = Self.words[word.text] else { return nil }
                json += spelled.utf8
                rest = rest[word.endIndex...]
            } else {
                depth += byte == .openBrace ? 1 : byte == .closeBrace ? -1 : 0
                json.append(rest.removeFirst())
            }
        } while depth > 0
        guard let document = try? Document.json(json[...]) else { return nil }
        root = document.root
        length = text.count - rest.count
    }

    /// The name of Ruby's `:name=>`.
    private static func symbol(starting text: Bytes) -> Bytes? {
        let name = text.dropFirst().prefix { $0.isAlphanumeric || $0 == .underscore }
        return !name.isEmpty && text[name.endIndex...].drop { $0 == .space }.hasPrefix("=>") ? name : nil
    }

    /// Returns false if the string does not end.
    private static func moveString(from rest: inout Bytes, to json: inout [UInt8]) -> Bool {
        let closing = rest.removeFirst()
        json.append(.quote)
        while let byte = rest.popFirst() {
            if byte == closing {
                json.append(.quote)
                return true
            }
            guard byte == .backslash, let escaped = rest.popFirst() else {
                json += byte == .quote ? [.backslash, .quote] : [byte]
                continue
            }
            switch escaped {
            case .apostrophe, UInt8(ascii: "#"): json.append(escaped)
            case UInt8(ascii: "x"): json += "\\u00".utf8
            default: json += [.backslash, escaped]
            }
        }
        return false
    }
}
