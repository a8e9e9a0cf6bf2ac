import ReceiptWire

/// Rows of text in aligned columns, safe to print.
package struct TextTable {
    package let lines: [String]

    package init(heading: [String]? = nil, rows: [[String]], numericColumns: Set<Int> = []) {
        let cells = ((heading.map { [$0] } ?? []) + rows).map { $0.map(\.printable) }
        let widths = (0..<(cells.map(\.count).max() ?? 0)).map { column in
            cells.map { $0.dropFirst(column).first?.count ?? 0 }.max() ?? 0
        }
        lines = cells.map { row in
            let aligned = row.enumerated().map {
                numericColumns.contains($0) ? $1.rightAligned(to: widths[$0]) : $1.padded(to: widths[$0])
            }
            let line = aligned.joined(separator: "  ")
            return String(line.dropLast(line.reversed().prefix { $0 == " " }.count))
        }
    }
}
