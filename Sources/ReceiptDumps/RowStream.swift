import ReceiptWire

/// The rows of one file or table, whose layout is known.
struct RowStream {
    private static let mostRowsInBatch: Int = 1024

    let layout: Layout
    /// The names of the members that lead to it.
    let members: [String]
    private let window: Window
    /// The rows of the same table that came before these.
    private let earlierRows: Int
    private var cutter: any RowCutter
    private var isClosed: Bool

    init(_ window: Window, detector: LayoutDetector, members: [String], earlierRows: Int = 0) throws(DumpError) {
        layout = try detector.layout(of: window)
        self.members = members
        self.window = window
        self.earlierRows = earlierRows
        cutter = layout.framing.cutter(over: window)
        isClosed = !layout.isCopyBlock
    }

    /// Why the rows ended early, if they did. Known once `nextBatch` has returned nil.
    var failure: DumpError? { cutter.failure ?? (isClosed ? nil : DumpError("the COPY block is cut off")) }

    mutating func nextBatch() -> Batch? {
        var rows: [Row] = []
        var size = 0
        while size < pieceSize, rows.count < Self.mostRowsInBatch, rows.isEmpty || !window.wouldWaitForRow,
            var row = cutter.next()
        {
            size += row.bytes.count
            isClosed = isClosed || (row.line >= layout.firstDataLine && row.bytes == CopyBlock.closingRow)
            row.line += earlierRows
            rows.append(row)
        }
        guard !rows.isEmpty else { return nil }
        return Batch(
            layout: layout, rows: rows, member: members.nonEmpty?.joined(separator: DumpReader.memberSeparator),
            partitionDay: members.reversed().lazy.compactMap(DumpFile.partitionDay(in:)).first)
    }
}
