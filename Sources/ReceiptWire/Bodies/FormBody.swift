/// A body in `application/x-www-form-urlencoded`, or the query of a callback's address.
///
/// `a=1&a=2` and `a[]=1` give a list, and `a[b]=1` an object, as PHP and Rails have it.
package enum FormBody {
    private typealias Field = (steps: ArraySlice<String>, value: String)

    private static let keyAlphabet: ByteSet = ByteSet { $0.isAlphanumeric || "-_.[]%+".utf8.contains($0) }
    /// White space and quotes are always encoded, so a line that has them holds more than a form.
    package static let alphabet: ByteSet = ByteSet { $0 > .space && !#""<>\"#.utf8.contains($0) }
    private static let longestKey: Int = 256
    private static let mostSteps: Int = 8
    private static let mostFields: Int = 100_000

    /// Nil unless the text is two or more fields and nothing else.
    package static func document(_ text: Bytes) -> Document? {
        guard let equals = text.prefix(longestKey).position(of: .equals),
            (1..<mostFields).contains(text.occurrences(of: .ampersand)), alphabet.prefix(of: text).count == text.count
        else { return nil }
        let isAddress = text.first == .slash || text.first == .questionMark || text.hasPrefix("http")
        let query =
            isAddress ? text[(text[..<equals].position(of: .questionMark).map { $0 + 1 } ?? text.startIndex)...] : text
        var fields: [Field] = []
        for field in query.split(separator: .ampersand) {
            let key = field.prefix { $0 != .equals }
            guard (1...longestKey).contains(key.count), keyAlphabet.prefix(of: key).count == key.count else {
                return nil
            }
            fields.append((steps(of: decoded(key))[...], decoded(field[key.endIndex...].dropFirst())))
        }
        return fields.count < 2 ? nil : DocumentBuilder.document(of: object(of: fields), syntax: .form)
    }

    private static func decoded(_ text: Bytes) -> String {
        PercentEncoding.decode(text.map { $0 == .plus ? .space : $0 }[...])[...].text
    }

    private static func steps(of key: String) -> [String] {
        let parts = key.utf8Bytes.split(separator: .openBracket, omittingEmptySubsequences: false)
        guard parts.count <= mostSteps, !parts[0].isEmpty, parts.dropFirst().allSatisfy({ $0.last == .closeBracket })
        else { return [key] }
        return [parts[0].text] + parts.dropFirst().map { $0.dropLast().text }
    }

    /// By their first step, which is taken off, in the order of first mention.
    private static func groups(of fields: [Field]) -> [(step: String, fields: [Field])] {
        fields.groupedInOrder { $0.steps.first ?? XMLNames.text }.map { step, alike in
            (step, alike.map { ($0.steps.dropFirst(), $0.value) })
        }
    }

    private static func object(of fields: [Field]) -> JSON {
        .object(groups(of: fields).map { JSON.Member($0, value(of: $1)) })
    }

    private static func value(of fields: [Field]) -> JSON {
        guard fields.contains(where: { !$0.steps.isEmpty }) else {
            return fields.count == 1 ? fields[0].value.json : fields.map(\.value).json
        }
        // A longer number is some id, and no place in a list.
        let isList = fields.allSatisfy {
            $0.steps.first.map { $0.utf8.count <= 3 && $0.utf8.allSatisfy(\.isDigit) } == true
        }
        guard isList else { return object(of: fields) }
        return .array(groups(of: fields).flatMap { $0.isEmpty ? $1.map { value(of: [$0]) } : [value(of: $1)] })
    }

    /// The body that reads back as `object`.
    package static func text(of object: JSON) -> String {
        func fields(of value: JSON, under key: String) -> [String] {
            if let members = value.members {
                return members.flatMap { fields(of: $0.value, under: key.isEmpty ? $0.key : "\(key)[\($0.key)]") }
            }
            guard let items = value.array else {
                return [PercentEncoding.encode(key) + "=" + PercentEncoding.encode(value.scalarText ?? "")]
            }
            return items.enumerated().flatMap { fields(of: $1, under: $1.scalarText == nil ? "\(key)[\($0)]" : key) }
        }
        return fields(of: object, under: "").joined(separator: "&")
    }
}
