import ReceiptWire

/// How one dump is laid out, and so how to get records from its rows.
struct Layout: Sendable {
    let framing: Framing
    let reader: any RowReader
    /// Titles and the header come before this line.
    var firstDataLine: Int = 1
    var headerLine: Int?
    /// The row without which the dump is cut off, if it has one.
    var closingRow: String?
    var hasSignatureColumn: Bool = false
    var options: DumpOptions = DumpOptions()

    static let signatureColumn: String = "signature"
    /// Longer ids and segments are cut, so that a column of blobs cannot swell a profile.
    private static let longestLabel: Int = 128

    /// Empty for a row that is no record.
    func records(in row: Row) -> [Record] {
        guard row.line >= firstDataLine else { return [] }
        if let damage = row.damage {
            return [
                Record(
                    content: .damaged(damage, raw: row.bytes), row: row.bytes, line: row.line, item: row.item,
                    size: row.bytes.count)
            ]
        }
        guard let parts = reader.parts(of: row.bytes) else { return [] }
        return parts.receipts.enumerated().map { place, receipt in
            func column(_ name: String?) -> Bytes? { name.flatMap { parts.column($0, of: receipt)?.scalar } }
            let content: Record.Content =
                switch (parts.damage, receipt.cell) {
                case (let damage?, _): .damaged(damage, raw: row.bytes)
                case (nil, .text(let text)): .text(text)
                case (nil, .value(let value)): .value(value)
                }
            var record = Record(
                content: content, row: row.bytes, line: row.line, size: (receipt.cell.bytes ?? row.bytes).count)
            record.item = row.item ?? (parts.receipts.count > 1 ? place + 1 : nil)
            record.rowID = column(options.idColumn)?.text.shortened(to: Self.longestLabel)
            record.segment = column(options.segmentColumn)?.text.shortened(to: Self.longestLabel)
            record.signature = column(hasSignatureColumn ? Self.signatureColumn : nil)
            if let time = column(options.timeColumn) {
                record.arrival = ArrivalTime(time)?.instant(order: options.dateOrder)
                record.hasUnreadableTime = record.arrival == nil
            }
            return record
        }
    }
}
