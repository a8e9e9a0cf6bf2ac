import ReceiptWire

/// One value of a database's row.
enum SQLValue: Equatable {
    case null
    /// As JSON spells it.
    case number(Bytes)
    /// Text or a blob.
    case bytes(Bytes)
}

/// The rows of a table as JSON Lines, so that they are read like any other export.
final class JSONRows: ByteStream {
    /// A row's values, and the names of as many of its columns as are known.
    typealias Row = (names: [Bytes], values: [SQLValue])

    private let nextRow: () throws(DumpError) -> Row?
    private var hasEnded: Bool = false
    /// It is thrown once the rows before it have been handed over.
    private var failure: DumpError?

    init(nextRow: @escaping () throws(DumpError) -> Row?) { self.nextRow = nextRow }

    func nextPiece() throws(DumpError) -> Bytes? {
        var lines: [UInt8] = []
        while !hasEnded, lines.count < pieceSize {
            do {
                if let row = try nextRow() { Self.write(row, to: &lines) } else { hasEnded = true }
            } catch {
                failure = error
                hasEnded = true
            }
        }
        if lines.isEmpty, let failure { throw failure }
        return lines.isEmpty ? nil : lines[...]
    }

    /// A column without a name goes by its number, from 1.
    private static func write(_ row: Row, to lines: inout [UInt8]) {
        lines.append(.openBrace)
        for (place, value) in row.values.enumerated() {
            if place > 0 { lines.append(.comma) }
            write(string: place < row.names.count ? row.names[place] : String(place + 1).utf8Bytes, to: &lines)
            lines.append(.colon)
            switch value {
            case .null: lines += "null".utf8
            case .number(let digits): lines += digits
            case .bytes(let bytes):
                let isText = String(validating: bytes, as: UTF8.self) != nil
                write(string: isText ? bytes : Base64.standard.encode(bytes).utf8Bytes, to: &lines)
            }
        }
        lines += [.closeBrace, .newline]
    }

    private static func write(string: Bytes, to lines: inout [UInt8]) {
        var rest = string
        lines.append(.quote)
        while true {
            let plain = rest.prefix(rest.withSpan { $0.endOfPlainJSONText(from: 0) })
            lines += plain
            rest = rest[plain.endIndex...]
            guard let special = rest.popFirst() else { break }
            lines += special < .space ? Array(("\\u00" + Hex.encode([special])).utf8) : [.backslash, special]
        }
        lines.append(.quote)
    }
}
