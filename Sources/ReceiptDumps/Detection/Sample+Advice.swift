import ReceiptWire

/// Describes a dump in which no receipt was found, without any of its data.
extension Sample {
    private static let mostKeys: Int = 12
    private static let longestOutline: Int = 100
    /// A longer word is shown with its length, since it may be the receipt.
    private static let longestPlainWord: Int = 40

    func advice(for framing: Framing) -> String? {
        let rows = rows(framing == .jsonValues ? .jsonValues : .lines).map(\.bytes)
        guard let first = rows.first else { return nil }
        guard first.position(of: 0) == nil else {
            return "it is in a binary format that is not read here; export it as CSV, JSON Lines or Parquet"
        }
        if let object = Cell.text(first).container, object.kind == .object {
            let keys = object.keyNames.prefix(Self.mostKeys).map(\.maskedIfData)
            return "it is JSON with \(keys.isEmpty ? "no keys" : "the keys " + keys.listed("and")); "
                + "name the receipt's key with --column, or describe a new family with schema learn"
        }
        let dialect = [UInt8.comma, .tab, .semicolon, .pipe].map { CSVDialect(separator: $0) }.first { dialect in
            let counts = Set(rows.prefix(5).map { dialect.cells(of: $0).count })
            return counts.count == 1 && counts != [1]
        }
        let row = rows[min(1, rows.count - 1)]
        if (dialect?.cells(of: row) ?? [row]).contains(where: \.mayBeCallback) {
            return "it holds XML or form bodies; describe their family with schema learn"
        }
        let remedy =
            dialect == nil ? "say where the receipt is with --pattern REGEX" : "name the receipt's column with --column"
        return
            "its lines look like \(Self.outline(of: row)), where a is a word and 9 a number; \(remedy)"
    }

    private static func outline(of line: Bytes) -> String {
        var rest = line
        var outline = ""
        while let first = rest.first, outline.count < longestOutline {
            let word = rest.prefix { $0.isAlphanumeric || $0 >= 0x80 || $0 == .plus || $0 == .slash }
            let part =
                if word.isEmpty {
                    String(Unicode.Scalar(first))
                } else if word.count > longestPlainWord {
                    "a(\(word.count.grouped))"
                } else {
                    word.allSatisfy(\.isDigit) ? "9" : "a"
                }
            outline += part
            rest = rest.dropFirst(max(1, word.count))
        }
        return "'\(outline.printable)\(rest.isEmpty ? "" : "…")'"
    }
}

extension Bytes {
    fileprivate var mayBeCallback: Bool {
        trimmed.first == .lessThan ? XMLExtent(starting: trimmed).mayBeCallback : FormBody.document(self) != nil
    }
}
