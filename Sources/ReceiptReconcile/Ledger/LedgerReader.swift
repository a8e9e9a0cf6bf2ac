import ReceiptDumps
import ReceiptFormats
import ReceiptWire

/// What keeps a ledger from being read. It quotes no cell, since any may hold an id.
struct LedgerError: Error, CustomStringConvertible {
    let description: String
}

/// Reads a ledger in any form that a dump may have.
struct LedgerReader {
    private let ledger: Ledger
    private let fields: [(field: LedgerField, names: [String])]
    private var dateOrder: DateOrder?
    private var columnsSeen: Set<Int> = []
    private(set) var traits: LedgerTraits = LedgerTraits()
    /// Each source with what was detected.
    private(set) var layouts: [(path: String, layout: String)] = []

    /// The last day of 9999, which servers write for "never".
    private static let endOfTime: Instant = Day(number: 2_932_896).start
    private static let nothings: Set<String> = [
        "", "-", "0", "0.0", "-1", "false", "f", "no", "n", "none", "null", "nan", "nat", "n/a",
    ]
    private static let yeses: Set<String> = ["1", "true", "t", "yes", "y"]
    private static let sandboxWords: Set<String> = yeses.union(["sandbox", "test", "testflight", "xcode"])
    private static let year2100InSeconds: Int64 = 4_102_444_800

    init(_ ledger: Ledger) {
        self.ledger = ledger
        fields = ledger.fields
        dateOrder = ledger.dateOrder
    }

    mutating func read(probe: ReceiptProbe, into add: (LedgerRow) throws -> Void) throws {
        var options = DumpOptions()
        options.table = ledger.table
        options.plainColumns = ColumnChoice(
            names: fields.map(\.names), keyCount: fields.count { LedgerField.keys.contains($0.field) },
            advice: "--ledger-column transaction_id=NAME names another")
        for source in ledger.sources {
            let name = source.name.pathInWords
            do {
                let dump = try DumpReader(PlainContent(of: source), options: options, probe: probe)
                while let batch = dump.nextBatch() { try read(batch.plainRows, of: batch.name(in: name), into: add) }
                if let failure = dump.failure { throw failure }
                layouts.append((name, dump.summary))
            } catch let error as DumpError {
                throw LedgerError(description: "\(name): \(error)")
            }
        }
        guard traits.rowCount > 0 else {
            let keys = LedgerField.keys.map(\.rawValue).listed("or")
            throw LedgerError(description: "the ledger has no row with a key; export it with \(keys)")
        }
        for place in fields.indices where ledger.columns[fields[place].field] != nil && !columnsSeen.contains(place) {
            throw LedgerError(
                description: "the ledger has no column '\(fields[place].names[0])', which --ledger-column names")
        }
        traits.fields = Set(columnsSeen.map { fields[$0].field })
    }

    private mutating func read(_ rows: [PlainRow], of source: String, into add: (LedgerRow) throws -> Void) throws {
        for row in rows {
            let locator = Locator(source: source, line: row.line, item: row.item)
            guard case .cells(let cells) = row.content else {
                throw LedgerError(
                    description:
                        "\(locator): this row is cut off, or has other cells than the header; export the ledger again")
            }
            if let entry = try entry(cells, at: locator, among: rows) {
                traits.rowCount += 1
                try add(entry)
            } else {
                traits.rowsWithoutKey += 1
            }
        }
    }

    private mutating func entry(_ cells: [Bytes?], at locator: Locator, among rows: [PlainRow]) throws -> LedgerRow? {
        var row = LedgerRow(locator: locator)
        for (place, cell) in cells.enumerated() {
            guard let cell else { continue }
            if columnsSeen.count < cells.count { columnsSeen.insert(place) }
            guard !cell.isEmpty else { continue }
            let field = fields[place].field
            switch field {
            case .transactionID: row.id = try row.id ?? Self.key(cell, at: locator)
            case .originalTransactionID: row.originalID = try row.originalID ?? Self.key(cell, at: locator)
            case .purchaseToken: row.token = try row.token ?? Self.key(cell, at: locator)
            case .userID: row.user = row.user ?? cell.text
            case .productID: row.product = row.product ?? cell.text
            case .environment: row.isSandbox = Self.sandboxWords.contains(cell.text.lowercased())
            case .expiresAt: row.expires = try row.expires ?? time(cell, of: field, at: locator, among: rows)
            case .revokedAt:
                let isFlag = cell.count <= 4 && Self.yeses.contains(cell.text.lowercased())
                let time = try isFlag ? .distantPast : time(cell, of: field, at: locator, among: rows)
                if time != Self.endOfTime { row.revoked = row.revoked ?? time }
            }
        }
        return row.id == nil && row.originalID == nil && row.token == nil ? nil : row
    }

    /// Without what spreadsheets and data frames put around a long number.
    private static func key(_ cell: Bytes, at locator: Locator) throws -> String? {
        var text = cell.drop { $0 == .apostrophe || $0 == .equals || $0 == .quote }
        if text.last == .quote { text = text.dropLast() }
        if text.hasSuffix(".0"), text.dropLast(2).allSatisfy(\.isDigit) { text = text.dropLast(2) }
        if text.first?.isDigit == true, text.count < 26, text.contains("E+") || text.contains("e+") {
            throw LedgerError(
                description:
                    "\(locator): a spreadsheet has rounded this id to a number such as 4.1E+14; export the ledger again"
            )
        }
        return text.count <= 5 && nothings.contains(text.text.lowercased()) ? nil : text.text
    }

    /// Nil for 1970 and the other ways to write "none".
    private mutating func time(_ cell: Bytes, of field: LedgerField, at locator: Locator, among rows: [PlainRow]) throws
        -> Instant?
    {
        if let time = ArrivalTime(cell) {
            if time.isAmbiguous, dateOrder == nil { dateOrder = provenOrder(in: rows) }
            dateOrder = dateOrder ?? time.provenOrder
            if let instant = time.instant(order: dateOrder) { return instant }
            throw LedgerError(
                description:
                    "\(locator): day and month in \(field.rawValue) could be either way round; give --date-order dmy or mdy"
            )
        }
        let text = cell.text.lowercased()
        let years = cell.split { !$0.isDigit }.filter { $0.count == 4 }.compactMap { Int($0.text) }
        if Self.nothings.contains(text) || years.first.map({ $0 <= 1970 }) == true || text == "1/1/70" { return nil }
        let isLateEpoch = Int64(text).map { $0 >= Self.year2100InSeconds } == true
        if text == "infinity" || years.first.map({ $0 >= 2100 }) == true || isLateEpoch {
            return Self.endOfTime
        }
        throw LedgerError(
            description: "\(locator): \(field.rawValue) holds no time in a known spelling; docs/dumps.md lists them")
    }

    private func provenOrder(in rows: [PlainRow]) -> DateOrder? {
        let places = fields.indices.filter { [.expiresAt, .revokedAt].contains(fields[$0].field) }
        let orders = rows.flatMap { row -> [DateOrder] in
            guard case .cells(let cells) = row.content else { return [] }
            return places.compactMap { cells[$0].flatMap(ArrivalTime.init)?.provenOrder }
        }
        return Set(orders).count == 1 ? orders.first : nil
    }
}
