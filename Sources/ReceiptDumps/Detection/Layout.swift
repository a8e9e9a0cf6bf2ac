import ReceiptWire

/// How one dump is laid out, and so how to get records from its rows.
struct Layout: Sendable {
    let framing: Framing
    let reader: any RowReader
    /// Titles and the header come before this line.
    var firstDataLine: Int = 1
    var headerLine: Int?
    /// Whether the rows are a `CopyBlock`, and so must end with its closing row.
    var isCopyBlock: Bool = false
    /// If the start of the dump held no receipt, what it held instead and which flag would read it.
    var advice: String?
    private(set) var options: DumpOptions = DumpOptions()
    private(set) var idColumn: LabelColumn?
    private(set) var segmentColumn: LabelColumn?

    static let signatureColumn: String = "signature"

    mutating func apply(_ options: DumpOptions) {
        self.options = options
        idColumn = options.idColumn.map { LabelColumn($0, use: .rowID) }
        segmentColumn = options.segmentColumn.map { LabelColumn($0, use: .segment) }
    }

    /// Returns false for a row that is no record.
    func forEachRecord(in row: Row, _ body: (Record) -> Void) -> Bool {
        guard row.line >= firstDataLine else { return false }
        if let damage = row.damage {
            body(Record(content: .damaged(damage, raw: row.bytes), row: row, size: row.bytes.count))
            return true
        }
        guard let parts = reader.parts(of: row) else { return false }
        for (place, receipt) in parts.receipts.enumerated() {
            func column(_ name: String?) -> Bytes? { name.flatMap { parts.column($0, of: receipt)?.scalar } }
            let content: Record.Content =
                switch (parts.damage, receipt.cell) {
                case (let damage?, _): .damaged(damage, raw: row.bytes)
                case (nil, .text(let text)): .text(text)
                case (nil, .value(let value)): .value(value)
                }
            let record = Record(content: content, row: row, size: (receipt.cell.bytes ?? row.bytes).count)
            record.recognized = receipt.recognized
            record.messageID = receipt.messageID
            record.item = row.item ?? (parts.receipts.count > 1 ? place + 1 : nil)
            record.rowID = column(idColumn?.name).flatMap { idColumn?.label(of: $0) }
            record.segment = column(segmentColumn?.name).flatMap { segmentColumn?.label(of: $0) }
            record.user = column(options.userColumn)?.withSpan(StableHash.of(bytes:))
            if options.keepsUserIDs { record.userID = column(options.userColumn)?.text }
            if let name = options.tokenColumn { record.purchaseToken = column(name)?.text }
            if !options.keptColumns.isEmpty {
                record.kept = options.keptColumns.map { name in
                    let value = parts.column(name, of: receipt)?.json ?? .null
                    // A whole body may be kept, and a version 1 notification has the shared secret in it.
                    let holdsPassword =
                        (name + " " + (value.string?.first == "{" || value.scalarText == nil ? value.compact : ""))
                        .mentionsPassword
                    return holdsPassword && value != .null ? String.mask.json : value
                }
            }
            record.signature = receipt.signature ?? column(Self.signatureColumn)
            if let time = options.timeColumn == nil ? parts.time : column(options.timeColumn) {
                record.arrival = ArrivalTime(time)?.instant(order: options.dateOrder)
                record.hasUnreadableTime = record.arrival == nil
            }
            body(record)
        }
        return !parts.receipts.isEmpty
    }
}
