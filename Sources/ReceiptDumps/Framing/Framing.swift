import ReceiptWire

/// A stretch of a dump that stands alone: a line, a table's row, a JSON value.
struct Row: Sendable {
    let bytes: Bytes
    var line: Int
    var item: Int?
    var damage: Record.Damage?
    var logEntry: LogEntry?
}

/// How a dump divides into rows.
enum Framing: Equatable, Sendable {
    case wholeFile
    case lines
    /// Base64 broken into lines of this width.
    case wrappedLines(width: Int)
    /// JSON values one after another, whatever their line breaks. A list stands for its items.
    case jsonValues
    /// XML documents one after another, whatever their line breaks.
    case xmlDocuments
    case table(CSVDialect)
    /// The entries of a log, some of which may belong together.
    case log(LogForm)

    func cutter(over window: Window) -> any RowCutter {
        if case .log(let form) = self { LogFramer(form, over: window) } else { Framer(self, over: window) }
    }
}

/// Cuts a stream into rows.
protocol RowCutter {
    /// The next row that is not blank.
    mutating func next() -> Row?
    /// Why the stream ended early, if it did.
    var failure: DumpError? { get }
}
