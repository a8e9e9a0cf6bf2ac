/// One way of writing a table as text, and the reader for it.
package struct CSVDialect: Hashable, Sendable {
    package enum Quoting: Sendable {
        /// RFC 4180: a cell may be quoted, and a quote inside it is doubled.
        case doubled
        /// Spark and MySQL: a cell may be quoted, and a quote inside it follows a backslash.
        case backslash
        /// PostgreSQL's `COPY` text: no quotes, and backslash escapes for line breaks and tabs.
        case copy
    }

    package enum RowEnd: Equatable, Sendable {
        /// The index of the line break that ends the row.
        case at(Int)
        /// The text ends first, outside quotes.
        case endOfText
        /// The text ends first, inside quotes.
        case insideQuotes
        /// A quote opened on one line and met another, on a later line, that cannot be its partner.
        case strayQuote
    }

    package let separator: UInt8
    package let quoting: Quoting

    package init(separator: UInt8, quoting: Quoting = .doubled) {
        self.separator = separator
        self.quoting = quoting
    }

    /// Finds the end of the row that `text` starts with.
    package func endOfRow(in text: Bytes) -> RowEnd {
        var rest = text
        var lineEnd = text.position(of: .newline)
        while quoting != .copy {
            let line = rest[..<(lineEnd ?? rest.endIndex)]
            if let opening = openingQuote(in: line) {
                guard let closing = closingQuote(in: rest[(opening + 1)...]) else { return .insideQuotes }
                rest = rest[(closing + 1)...]
                if closing > line.endIndex {
                    let next = rest.first { $0 != .space }
                    guard next.map({ $0 == separator || $0.isLineBreak }) ?? true else { return .strayQuote }
                    lineEnd = rest.position(of: .newline)
                }
            }
            guard let next = rest[..<(lineEnd ?? rest.endIndex)].position(of: separator) else { break }
            rest = rest[(next + 1)...]
        }
        return lineEnd.map(RowEnd.at) ?? .endOfText
    }

    /// The cells of one row, without their quotes and escapes.
    package func cells(of row: Bytes) -> [Bytes] {
        var cells: [Bytes] = []
        var rest = row
        while true {
            var quoted: Bytes?
            if quoting != .copy, let opening = openingQuote(in: rest),
                let closing = closingQuote(in: rest[(opening + 1)...])
            {
                quoted = unescaped(rest[(opening + 1)..<closing])
                rest = rest[(closing + 1)...]
            }
            let bare = rest[..<(rest.position(of: separator) ?? rest.endIndex)]
            if let quoted {
                cells.append(bare.isBlank ? quoted : quoted + bare)
            } else {
                cells.append(quoting == .copy ? unescaped(bare) : bare)
            }
            guard bare.endIndex < rest.endIndex else { return cells }
            rest = rest[(bare.endIndex + 1)...]
        }
    }

    /// A quote opens a cell only at its start, so unquoted JSON in a tab-separated file stays whole.
    private func openingQuote(in cell: Bytes) -> Int? {
        let start = cell.drop { $0 == .space }
        return start.first == .quote ? start.startIndex : nil
    }

    private func closingQuote(in text: Bytes) -> Int? {
        let offset: Int? = text.withSpan { text in
            var start = 0
            while let quote = text.position(of: .quote, from: start) {
                if quoting == .backslash {
                    let backslashes = (start..<quote).reversed().prefix { text[$0] == .backslash }.count
                    if backslashes.isMultiple(of: 2) { return quote }
                    start = quote + 1
                } else {
                    guard quote + 1 < text.count, text[quote + 1] == .quote else { return quote }
                    start = quote + 2
                }
            }
            return nil
        }
        return offset.map { text.startIndex + $0 }
    }

    private func unescaped(_ cell: Bytes) -> Bytes {
        let escape: UInt8 = quoting == .doubled ? .quote : .backslash
        guard cell.position(of: escape) != nil, !cell.isSame(as: Self.copyNull) else { return cell }
        let plain = [UInt8](atMost: cell.count) { plain in
            cell.withSpan { cell in
                var source = 0
                var length = 0
                while source < cell.count {
                    var byte = cell[source]
                    if byte == escape, source + 1 < cell.count {
                        source += 1
                        byte =
                            quoting == .doubled ? cell[source] : JSONEscapes.meaning(of: cell[source]) ?? cell[source]
                    }
                    plain[length] = byte
                    source += 1
                    length += 1
                }
                return length
            }
        }
        return plain[...]
    }

    private static let copyNull: Bytes = "\\N".utf8Bytes
}
