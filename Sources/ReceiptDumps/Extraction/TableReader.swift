import Foundation
import ReceiptWire

/// A row of CSV, TSV or PostgreSQL `COPY` text.
struct TableReader: RowReader {
    let dialect: CSVDialect
    let header: TableHeader
    let receiptColumn: Int
    let isToldColumn: Bool
    let finder: ReceiptFinder
    /// The columns that the user named, found once.
    let namedColumns: [String: (column: Int, inside: DottedKey)]
    /// Whether the rows stand between SQL statements, as in the output of `pg_dump`.
    let isCopyBlock: Bool

    var summary: String {
        "\(dialect.name)\(header.names.isEmpty ? " without a header" : ""), receipts in column \(header.label(of: receiptColumn))"
    }

    func parts(of whole: Row) -> RowParts? {
        let row = whole.bytes
        let cells = dialect.cells(of: row)
        guard !isDecoration(row, cells) else { return nil }
        guard receiptColumn < cells.count else {
            return RowParts(receipts: [Match(cell: .text(row))], damage: .shortRow)
        }
        let isWholeCell = finder.paths == [DottedKey()]
        let cell = isWholeCell ? Cell.text(cells[receiptColumn]) : Cell.text(cells[receiptColumn]).parsed
        // A second column of receipts may begin long after the start of the dump, as it does in a migration.
        let isVacant = !isToldColumn && cell.bytes != nil && cell.scalar == nil
        let elsewhere = isVacant ? cells.flatMap { finder.search.hits(in: .text($0)) }.map(\.match) : []
        return RowParts(receipts: elsewhere.isEmpty ? finder.receipts(in: cell) ?? [Match(cell: cell)] : elsewhere) {
            name in
            guard let (column, inside) = namedColumns[name], column < cells.count else { return nil }
            return Cell.text(cells[column]).matches(inside.keys[...]).first?.cell
        }
    }

    func columns(of row: Row) -> [(name: String, value: Bytes)] {
        dialect.cells(of: row.bytes).enumerated().compactMap { place, cell in
            let name = header.names.dropFirst(place).first?.nonEmpty ?? String(place + 1)
            return Cell.text(cell).scalar.map { (name, $0) }
        }
    }

    /// A blank row, the header again where files were joined, or what a database client prints around its rows.
    private func isDecoration(_ row: Bytes, _ cells: [Bytes]) -> Bool {
        if isCopyBlock, cells.count != header.names.count { return true }
        if cells.count == header.names.count, cells.indices.contains(receiptColumn),
            cells[receiptColumn].trimmed.elementsEqual(header.names[receiptColumn].utf8)
        {
            return true
        }
        return row.isTableDecoration(cells: cells)
    }
}

extension Bytes {
    /// A blank row, a comment, or what a database client prints around its rows.
    func isTableDecoration(cells: [Bytes]) -> Bool {
        let text = trimmed
        let isRowCount =
            cells.count == 1 && text.count < 64
            && [" rows)", " row)", " rows in set", " row in set"].contains(where: text.contains)
        return isRowCount || cells.allSatisfy { $0.isBlank } || text == CopyBlock.closingRow
            || (cells.count == 1 && text.isComment) || text.allSatisfy("-+|: ".utf8.contains)
    }
}

extension CSVDialect {
    /// A separator that no text holds, for a table of one column.
    static let noSeparator: UInt8 = 0x1F

    var name: String {
        if quoting == .copy { return "PostgreSQL COPY text" }
        let kind =
            switch separator {
            case .comma, Self.noSeparator: "CSV"
            case .tab: "TSV"
            default: "CSV with \(String(Unicode.Scalar(separator)).printable) between cells"
            }
        return kind + (quoting == .backslash ? " and backslash escapes" : "")
    }
}
