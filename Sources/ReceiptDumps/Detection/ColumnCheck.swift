import ReceiptWire

/// Makes sure that the columns which the user named exist, show no user id, and hold times that need no guessing.
struct ColumnCheck {
    let layout: Layout
    let sample: Sample

    /// Returns the order of day and month, if the dates need one.
    func run() throws(DumpError) -> DateOrder? {
        let options = layout.options
        guard !options.sideColumns.isEmpty else { return nil }
        let rows = sample.rows(layout.framing).filter { $0.damage == nil && $0.line >= layout.firstDataLine }
        let parsed = rows.compactMap { row in layout.reader.parts(of: row).map { (line: row.line, parts: $0) } }
        guard !parsed.isEmpty else { return options.dateOrder }
        func cells(_ name: String) -> [(line: Int, cell: Cell)] {
            parsed.flatMap { line, parts in parts.receipts.compactMap { parts.column(name, of: $0).map { (line, $0) } }
            }
        }
        for (flag, name) in options.sideColumns where cells(name).isEmpty {
            throw .noColumn(
                name, flag: flag,
                among: rows.lazy.compactMap { ($0.logEntry?.fields ?? Cell.text($0.bytes).container)?.keyNames }.first
                    ?? [])
        }
        try requireUserIDsStayHidden { cells($0).compactMap(\.cell.scalar) }
        guard let name = options.timeColumn else { return nil }
        let texts = cells(name).compactMap { line, cell in cell.scalar.map { (line: line, time: ArrivalTime($0)) } }
        let times = texts.compactMap(\.time)
        if let first = texts.first, times.isEmpty {
            throw DumpError(
                "line \(first.line): '\(name)' holds no time in a known spelling; docs/dumps.md lists them")
        }
        guard options.dateOrder == nil else { return options.dateOrder }
        let proven = Set(times.compactMap(\.provenOrder))
        let isOpen = proven.isEmpty ? times.contains(where: \.isAmbiguous) : proven.count > 1
        guard isOpen else { return proven.first }
        let line = texts.first { $0.time?.isAmbiguous == true || $0.time?.provenOrder != nil }?.line ?? 1
        throw DumpError(
            "line \(line): day and month in '\(name)' could be either way round; give --date-order dmy or mdy")
    }

    /// One column has several names, such as its number, and may have a copy. So the values are compared.
    private func requireUserIDsStayHidden(values: (_ column: String) -> [Bytes]) throws(DumpError) {
        let options = layout.options
        guard let users = options.userColumn.map(values), !users.isEmpty else { return }
        for (flag, name) in [("--by", options.segmentColumn), ("--id-column", options.idColumn)]
        where name.map(values) == users {
            throw DumpError(
                "--user-column and \(flag) name columns with the same values, so reports would show user ids; "
                    + "give \(flag) another column")
        }
    }
}
