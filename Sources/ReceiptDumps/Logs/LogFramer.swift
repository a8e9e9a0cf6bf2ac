import ReceiptWire

/// How a log's entries are written down.
enum LogForm: Equatable, Sendable {
    case plainLines
    case jsonLines
    /// A list of entries, or pages of them.
    case jsonValues
    /// CSV with these columns.
    case table(header: [Bytes])

    static let dialect: CSVDialect = CSVDialect(separator: .comma)

    var framing: Framing {
        switch self {
        case .plainLines, .jsonLines: .lines
        case .jsonValues: .jsonValues
        case .table: .table(Self.dialect)
        }
    }
}

/// Cuts a log into rows. Entries that are parts of one line, or lines of one indented JSON value, become one row.
struct LogFramer: RowCutter {
    /// Other threads and streams may write so many entries between those that belong together.
    private static let mostEntriesBetween: Int = 16

    private let form: LogForm
    private var framer: Framer
    /// Entries that have been read but not yet handed out, the next one last.
    private var waiting: [Row] = []

    init(_ form: LogForm, over window: Window) {
        self.form = form
        framer = Framer(form.framing, over: window)
    }

    var failure: DumpError? { framer.failure }

    mutating func next() -> Row? {
        guard var row = nextWholeLine() else { return nil }
        guard var text = row.logEntry?.text, var value = IndentedJSON(startingIn: text) else { return row }
        var others: [Row] = []
        while value.isOpen, text.count <= Limits.recordBytes, others.count < Self.mostEntriesBetween,
            let following = nextWholeLine()
        {
            if let line = following.logEntry.flatMap({ value.continuation(in: $0.text) }) {
                text += [.newline] + line
                continue
            }
            others.append(following)
            // The lines of two values cannot be told apart.
            if following.logEntry.flatMap({ IndentedJSON(startingIn: $0.text) }) != nil { break }
        }
        waiting += others.reversed()
        row.setLogText(text)
        return row
    }

    private mutating func nextWholeLine() -> Row? {
        guard var row = nextEntry() else { return nil }
        guard let first = row.logEntry, first.isPartial else { return row }
        var text = first.text
        var others: [Row] = []
        while text.count <= Limits.recordBytes, others.count < Self.mostEntriesBetween, let part = nextEntry() {
            guard let entry = part.logEntry, entry.stream == first.stream else {
                others.append(part)
                continue
            }
            text += entry.textOfPart
            if !entry.isPartial { break }
        }
        waiting += others.reversed()
        row.setLogText(text)
        return row
    }

    private mutating func nextEntry() -> Row? {
        while waiting.isEmpty {
            guard let row = framer.next() else { return nil }
            waiting = entries(in: row).reversed()
        }
        return waiting.popLast()
    }

    private func entries(in row: Row) -> [Row] {
        guard row.damage == nil else { return [row] }
        var single = row
        if case .table(let header) = form {
            let cells = LogForm.dialect.cells(of: row.bytes)
            single.logEntry = LogEntry(fields: DocumentBuilder.object(zip(header, cells).map { ($0, $1) }))
        } else if form != .plainLines, let object = Cell.text(row.bytes).container {
            if let page = LogEntry.all(onPage: object) {
                return page.enumerated().map { Row(bytes: $1.text, line: row.line, item: $0 + 1, logEntry: $1) }
            }
            single.logEntry = LogEntry(fields: object)
        } else {
            single.logEntry = LogEntry(line: row.bytes)
        }
        return [single]
    }
}

extension Row {
    fileprivate mutating func setLogText(_ text: Bytes) {
        guard text.count <= Limits.recordBytes else {
            self = Row(bytes: [], line: line, item: item, damage: .oversized)
            return
        }
        self = Row(bytes: text, line: line, item: item, logEntry: LogEntry(text: text, fields: logEntry?.fields))
    }
}

extension LogEntry {
    fileprivate init(text: Bytes, fields: Value?) {
        self.text = text
        self.fields = fields
    }
}
