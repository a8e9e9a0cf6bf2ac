import ReceiptWire

/// The tables of a dump of `INSERT` statements, as mysqldump writes it. Those without receipts are passed over.
final class SQLDumpContainer: Container {
    private static let openings: [String] = [
        "--", "/*", "INSERT INTO ", "insert into ", "CREATE TABLE ", "DROP TABLE ", "LOCK TABLES ", "SET ", "PRAGMA ",
        "BEGIN",
    ]

    private let wanted: String?
    private let holdsReceipts: (Window) -> Bool
    private var statements: InsertReader
    /// The row that showed the table before it to have ended.
    private var ahead: InsertReader.Row?
    private var current: Window?
    private var rowsByTable: [String: Int] = [:]
    /// A table's rows may come in several runs, and a later one may hold only damaged receipts.
    private var holders: Set<String> = []

    /// pg_dump's `COPY` blocks are tables of text, and are read as such.
    static func mayStart(_ start: Bytes) -> Bool {
        let first = start.drop(while: \.isSpace)
        guard openings.contains(where: { first.starts(with: $0.utf8) }), !CopyBlock.opens(in: start) else {
            return false
        }
        return InsertReader.isMySQL(start) || first.hasPrefix("INSERT INTO ") || first.hasPrefix("insert into ")
            || start.contains("\nINSERT INTO ")
            || start.contains("\ninsert into ")
    }

    init(_ window: Window, table: String?, holdsReceipts: @escaping (Window) -> Bool) {
        statements = InsertReader(window)
        wanted = table
        self.holdsReceipts = holdsReceipts
    }

    private var passedOver: [String] { Set(rowsByTable.keys).subtracting(holders).sorted() }

    var summary: String {
        "SQL dump" + (passedOver.isEmpty ? "" : " (\(passedOver.count.counting("other table")) passed over)")
    }

    func nextMember() throws(DumpError) -> Member? {
        while true {
            while try current?.nextPiece() != nil {}
            current = nil
            guard let first = try nextRow() else { break }
            ahead = first
            let table = first.table
            let earlierRows = rowsByTable[table] ?? 0
            let rows = Window(JSONRows { [unowned self] () throws(DumpError) in try nextRow(of: table) })
            current = rows
            if holders.contains(table) || (wanted.map { $0.lowercased() == table.lowercased() } ?? holdsReceipts(rows))
            {
                holders.insert(table)
                return Member(name: table.maskedAsHeading, content: .table(rows, earlierRows: earlierRows))
            }
        }
        guard holders.isEmpty else { return nil }
        throw wanted.map { .noTable($0, among: passedOver) } ?? .unclearTable(holders: [], among: passedOver)
    }

    private func nextRow() throws(DumpError) -> InsertReader.Row? {
        if let row = ahead.take() { return row }
        return try statements.nextRow()
    }

    private func nextRow(of table: String) throws(DumpError) -> JSONRows.Row? {
        guard let row = try nextRow() else { return nil }
        guard row.table == table else {
            ahead = row
            return nil
        }
        rowsByTable[table, default: 0] += 1
        return (row.names, row.values)
    }
}
