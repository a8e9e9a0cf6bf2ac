import ReceiptWire

/// Cuts a stream into rows without ever holding much more than the largest row allowed.
struct Framer: RowCutter {
    let framing: Framing
    let window: Window
    /// The line that the window starts on.
    private(set) var line: Int = 1
    /// Set when the stream ended in the middle of something.
    var cutOff: DumpError?
    /// While inside a top-level JSON list, how many of its items have been read.
    var itemsRead: Int?
    /// How far to look for the end of an XML document, and how the first one began.
    var xml: (reach: Int, usualStart: String?) = (Limits.recordBytes, nil)

    init(_ framing: Framing, over window: Window) {
        self.framing = framing
        self.window = window
    }

    var failure: DumpError? { window.failure ?? cutOff }

    mutating func next() -> Row? {
        while true {
            let row =
                switch framing {
                case .wholeFile: nextWholeFile()
                case .lines, .log: nextLine()
                case .wrappedLines(let width): nextBlock(width: width)
                case .jsonValues: nextJSONValue()
                case .xmlDocuments: nextXMLDocument()
                case .table(let dialect): nextTableRow(dialect)
                }
            guard let row else { return nil }
            if row.damage != nil || !row.bytes.isBlank { return row }
        }
    }

    /// Takes `count` bytes as a row, and then passes over `gap` more.
    mutating func take(_ count: Int, gap: Int = 0) -> Row {
        let bytes = window.unread.prefix(count)
        let row = count > Limits.recordBytes ? oversized() : Row(bytes: bytes, line: line)
        skip(count + gap)
        return row
    }

    mutating func skip(_ count: Int) {
        line += window.unread.prefix(count).occurrences(of: .newline)
        window.consume(count)
    }

    /// Passes over such bytes, fetching more where it must. False at the end of the stream.
    mutating func skip(while isSkipped: (UInt8) -> Bool) -> Bool {
        repeat {
            skip(window.unread.prefix(while: isSkipped).count)
        } while window.unread.isEmpty && window.extend()
        return !window.unread.isEmpty
    }

    func oversized() -> Row { Row(bytes: [], line: line, damage: .oversized) }

    private mutating func takeLine(endingAt end: Int) -> Row {
        let text = window.unread[..<end]
        let returns = text.reversed().prefix { $0 == .carriageReturn }.count
        return take(text.count - returns, gap: returns + 1)
    }

    private mutating func nextWholeFile() -> Row? {
        window.fetch(atLeast: Limits.recordBytes + 1)
        guard !window.unread.isEmpty else { return nil }
        let row = take(window.unread.count)
        while window.extend() { window.consume(window.unread.count) }
        return row
    }

    mutating func nextLine() -> Row? {
        while true {
            if let end = window.unread.position(of: .newline) { return takeLine(endingAt: end) }
            if window.unread.count > Limits.recordBytes { break }
            guard window.extend() else {
                if endsInsideJSONLine { cutOff = DumpError("the file ends inside the JSON of line \(line)") }
                return window.unread.isEmpty ? nil : takeLine(endingAt: window.unread.endIndex)
            }
        }
        let row = oversized()
        repeat {
            window.consume(window.unread.count)
        } while window.extend() && window.unread.position(of: .newline) == nil
        if let end = window.unread.position(of: .newline) { _ = takeLine(endingAt: end) }
        return row
    }

    /// A record that was cut before it was exported still has its line break. A lone one shows nothing either way.
    private var endsInsideJSONLine: Bool {
        guard case .lines = framing, line > 1, window.unread.first == .openBrace else { return false }
        do { _ = try Document.json(window.unread, allowingNaN: true) } catch { return error.code == .truncated }
        return false
    }

    /// After a quote that does not close, only its own line is lost: reading goes on with the next.
    private mutating func nextTableRow(_ dialect: CSVDialect) -> Row? {
        while true {
            let end = dialect.endOfRow(in: window.unread)
            if case .at(let index) = end { return takeLine(endingAt: index) }
            if end != .strayQuote, window.unread.count <= Limits.recordBytes, window.extend() { continue }
            if end == .endOfText { return window.unread.isEmpty ? nil : takeRestOfRow() }
            guard var row = nextLine() else { return nil }
            row.damage = row.damage ?? .unclosedQuote
            if window.holdsTheRest, window.unread.isBlank {
                cutOff = DumpError("the file ends inside the quotes of line \(row.line)")
            }
            return row
        }
    }

    private mutating func takeRestOfRow() -> Row? {
        window.unread.count > Limits.recordBytes ? nextLine() : takeLine(endingAt: window.unread.endIndex)
    }

    /// A block ends with a short, padded or blank line, or where the next one starts as every receipt does.
    private mutating func nextBlock(width: Int) -> Row? {
        guard let first = nextLine() else { return nil }
        if first.bytes.hasPrefix("-----") { return Row(bytes: [], line: first.line) }
        var block = first.bytes
        var last = first.bytes
        while last.count == width, last.last != .equals {
            window.fetch(atLeast: width)
            guard !window.unread.hasPrefix("-----"), !Self.startsAlike(window.unread, first.bytes),
                let next = nextLine()
            else { break }
            last = next.bytes
            if block.count <= Limits.recordBytes { block += [.newline] + last }
        }
        return block.count > Limits.recordBytes
            ? Row(bytes: [], line: first.line, damage: .oversized)
            : Row(bytes: block, line: first.line, damage: first.damage)
    }

    /// Receipts of one kind share their first 20 digits, but for those that spell their length.
    private static func startsAlike(_ text: Bytes, _ other: Bytes) -> Bool {
        zip(text.prefix(20), other).count(where: ==) >= 17
    }
}
