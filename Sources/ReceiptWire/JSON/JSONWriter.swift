extension JSON {
    /// The tree on one line.
    package var compact: String { written(indent: nil) }

    /// The tree indented for people, with a final line break. Lists of scalars stay on one line, but for
    /// those of sentences.
    package var pretty: String { written(indent: 0) + "\n" }

    private func written(indent: Int?) -> String {
        var output: [UInt8] = []
        write(to: &output, indent: indent)
        return output[...].text
    }

    private var isScalar: Bool { array == nil && members == nil }

    private var isSentence: Bool { string.map { $0.utf8.last == .dot && $0.utf8.contains(.space) } ?? false }

    /// Appends the tree as UTF-8, on one line unless `indent` gives the current depth.
    package func write(to output: inout [UInt8], indent: Int? = nil) {
        switch self {
        case .null: output += "null".utf8
        case .boolean(let flag): output += String(flag).utf8
        case .number(let spelling): output += spelling.utf8
        case .string(let text): Self.write(text, to: &output)
        case .array(let items):
            let indent = items.allSatisfy { $0.isScalar && !$0.isSentence } ? nil : indent
            Self.write(items, between: .openBracket, and: .closeBracket, indent: indent, to: &output) { item, output in
                item.write(to: &output, indent: indent.map { $0 + 1 })
            }
        case .object(let members):
            Self.write(members, between: .openBrace, and: .closeBrace, indent: indent, to: &output) { member, output in
                Self.write(member.key, to: &output)
                output += (indent == nil ? ":" : ": ").utf8
                member.value.write(to: &output, indent: indent.map { $0 + 1 })
            }
        }
    }

    private static func write<Item>(
        _ items: [Item], between opening: UInt8, and closing: UInt8, indent: Int?, to output: inout [UInt8],
        each writeItem: (Item, inout [UInt8]) -> Void
    ) {
        func breakLine(depth: Int, in output: inout [UInt8]) {
            output.append(.newline)
            output += repeatElement(.space, count: 2 * depth)
        }
        output.append(opening)
        for (place, item) in items.enumerated() {
            if place > 0 { output.append(.comma) }
            if let indent { breakLine(depth: indent + 1, in: &output) }
            writeItem(item, &output)
        }
        if let indent, !items.isEmpty { breakLine(depth: indent, in: &output) }
        output.append(closing)
    }

    /// Escapes more than JSON demands, so that the output is also safe to print on a terminal.
    private static func write(_ text: String, to output: inout [UInt8]) {
        output.append(.quote)
        if text.utf8.allSatisfy({ $0 >= .space && $0 < 0x7F && $0 != .quote && $0 != .backslash }) {
            output += text.utf8
        } else {
            for scalar in text.unicodeScalars {
                switch scalar {
                case "\"", "\\": output += [.backslash, UInt8(ascii: scalar)]
                case "\n": output += "\\n".utf8
                case "\t": output += "\\t".utf8
                case _ where scalar.steersDisplay:
                    for unit in scalar.utf16 { output += ("\\u" + Hex.encode(unit)).utf8 }
                default: output += scalar.utf8
                }
            }
        }
        output.append(.quote)
    }
}
